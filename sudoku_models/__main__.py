"""`python -m sudoku_models`."""

from .cli import main

if __name__ == "__main__":
    main()
