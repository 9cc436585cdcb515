"""The Typer application. Each module of commands adds its own with `@app.command()`."""

import typer

app = typer.Typer(
    name="sudoku-models",
    help="Model Sudoku variants once; solve them by logic, CP-SAT or MIP.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _group() -> None:
    # Without a callback, Typer would run a lone registered command without its name.
    pass
