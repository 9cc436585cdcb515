"""Run the notebooks, and save them with their outputs.

python notebooks/run.py                  all of them, in place
python notebooks/run.py 03 07            some of them
python notebooks/run.py --solved FOLDER  copies with the solutions filled in
"""

import argparse
import copy
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from traitlets.config import Config

HERE = Path(__file__).resolve().parent
NOTEBOOKS = sorted(HERE.glob("[0-9][0-9]-*.ipynb"))

_CHECK = re.compile(r'^check\("([\d.]+)", .*\)\Z', re.MULTILINE)
_HEADING = re.compile(r"^## ([\d.]+).*$", re.MULTILINE)
_CODE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
FIRST_CELL = """\
# Installs the toolkit where it is missing, as on Colab. Elsewhere this does nothing.
import importlib.util
import subprocess
import sys

SOURCE = ""  # a wheel or git URL, which `sudoku-models course` fills in
if not importlib.util.find_spec("sudoku_models"):
    if not SOURCE:
        raise SystemExit("Set SOURCE to the wheel or git URL that your lecturer gave you.")
    command = [sys.executable, "-m", "pip", "install", SOURCE, "matplotlib", "anywidget"]
    pip = subprocess.run(command, capture_output=True, text=True, check=False)
    if pip.returncode:
        raise SystemExit(pip.stderr)
    importlib.invalidate_caches()"""


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def with_first_cell(notebook: NotebookNode) -> NotebookNode:
    """The lesson with today's `FIRST_CELL` below its title."""
    cells = [cell for cell in notebook.cells if "find_spec(" not in cell.source]
    notebook.cells = [cells[0], new_code_cell(FIRST_CELL, id="install"), *cells[1:]]
    return notebook


def exercises(notebook: NotebookNode) -> dict[str, NotebookNode]:
    """The code cells that end in a check, by the exercise's number."""
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    return {found[1]: cell for cell in code if (found := _CHECK.search(cell.source))}


def answers_in(page: Path) -> dict[str, list[str]]:
    """The blocks of code under each heading that is an exercise's number."""
    _, *parts = _HEADING.split(page.read_text(encoding="utf-8"))
    return dict(zip(parts[::2], map(_CODE.findall, parts[1::2]), strict=True))


def solutions(path: Path) -> dict[str, str]:
    """A notebook's published answers, by the exercise's number."""
    page = HERE / "solutions" / f"{path.stem}.md"
    answers = answers_in(page) if page.exists() else {}
    return {number: blocks[0] for number, blocks in answers.items()}


def answered(cell: NotebookNode, answer: str) -> str:
    """An exercise's source, with an answer in place of all but its check."""
    check = cell.source.splitlines()[-1]
    return f"{answer.strip()}\n\n\n{check}"


def with_answers(notebook: NotebookNode, answers: Mapping[str, str]) -> NotebookNode:
    filled = copy.deepcopy(notebook)
    for number, cell in exercises(filled).items():
        cell.source = answered(cell, answers[number])
    return filled


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run a notebook on this checkout's package, keeping nothing of the machine or the hour."""
    search_path = os.pathsep.join(filter(None, [str(HERE.parent), os.environ.get("PYTHONPATH")]))
    # A back end chosen for scripts would keep the plots out of the notebook.
    environment = {key: value for key, value in os.environ.items() if key != "MPLBACKEND"}
    # A warning that this machine was busy is no part of a lesson.
    filters = [os.environ.get("PYTHONWARNINGS"), "ignore::RuntimeWarning:__main__"]
    environment["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    with TemporaryDirectory() as private:
        # Where there are local sockets, the kernel needs no port.
        sockets = {"transport": "ipc", "ip": f"{private}/kernel"} if os.name == "posix" else {}
        NotebookClient(
            notebook,
            config=Config(KernelManager=sockets),
            kernel_name="python3",
            timeout=300,
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
            resources={"metadata": {"path": private}},
        ).execute(env=environment | {"PYTHONPATH": search_path, "TQDM_DISABLE": "1"})
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(_lasting(cell.outputs))
    return notebook


def _lasting(outputs: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Without widgets, whose pictures follow them, and the traces of progress bars."""
    for output in outputs:
        data = output.get("data", {})
        if "application/vnd.jupyter.widget-view+json" not in data and data != {"text/plain": ""}:
            yield output


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("numbers", nargs="*", help="such as 03; the default is all")
    parser.add_argument("--solved", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    by_number = {path.name[:2]: path for path in NOTEBOOKS}
    numbers = [number.zfill(2) for number in options.numbers] or list(by_number)
    if unknown := sorted(set(numbers) - set(by_number)):
        parser.error(f"there is no notebook {unknown[0]}; choose from {', '.join(by_number)}")
    if options.solved:
        if options.solved.resolve() == HERE:
            parser.error("--solved needs another folder, or it would overwrite the lessons")
        options.solved.mkdir(parents=True, exist_ok=True)
    for path in map(by_number.__getitem__, numbers):
        notebook = with_answers(read(path), solutions(path)) if options.solved else read(path)
        nbformat.write(execute(with_first_cell(notebook)), (options.solved or HERE) / path.name)
        print(path.name)


if __name__ == "__main__":
    main()
