"""The command mark."""

import csv
import io
import json
from collections import Counter
from contextlib import closing
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..core.deadline import Deadline
from ..core.errors import InputError, located
from ..core.files import write_whole
from ..core.progress import progress
from ..core.wording import counted
from ..formats import dump, load
from ..solving.batch import outcomes
from . import options as o
from .app import command
from .output import note, say

_Row = dict[str, Any]
_COLUMNS = ("submission", "verdict", "reason", "variables", "constraints", "cpu_seconds", "input")
_LONGEST_REASON = 600


@command()
def mark(
    folder: Annotated[
        str, Argument(metavar="DIR", help="Scripts and notebooks that define build.")
    ],
    variant: Annotated[str, Option(metavar="NAME", help="What they model: a name or a spec.")],
    as_json: Annotated[bool, Option("--json", help="One JSON object for each submission.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write rows as they finish.")] = None,
    results: o.ResultsFile = None,
    resume: Annotated[bool, Option("--resume", help="Keep the rows of unchanged files.")] = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    time_limit: Annotated[float, Option(metavar="SECONDS", help="CPU time a submission.")] = 60,
    seed: o.Seed = 0,
) -> None:
    """Judge each build(puzzle) in a folder. This runs the students' code, and is no sandbox."""
    from ..course import marking
    from ..course.instances import fresh_instances

    Deadline(time_limit)  # refuses a bad limit
    if resume and not (results or csv):
        raise InputError("--resume needs the file to carry on with: -o FILE or --csv FILE")
    with located("variant"):
        puzzle = load(variant)
    files = _submissions(Path(folder))
    question = f"{dump(puzzle)} {seed} {time_limit}"
    checksums = {name: _checksum(f"{question} {name}", content) for name, content in files.items()}
    earlier = _earlier_rows(results or csv) if resume else {}
    rows = {name: earlier[key] for name, key in checksums.items() if key in earlier}
    waiting = [item for item in files.items() if item[0] not in rows]
    instances = fresh_instances(puzzle, seed)
    work = partial(marking.mark, variant=puzzle, instances=instances, time_limit=time_limit)
    found = outcomes(work, waiting, jobs=jobs, scheduler=scheduler, failed=_lost)
    width = max(map(len, [*files, "submission"]))
    if not as_json:
        say(_line(dict(zip(_COLUMNS, (*_COLUMNS[:5], "CPU s"), strict=False)), width))
    with closing(found), progress("submissions", len(files)) as bar:
        for name in files:
            if name not in rows:
                row = dict.fromkeys(_COLUMNS) | next(found)
                reason = " ".join(str(row["reason"]).split())[:_LONGEST_REASON]
                rows[name] = row | {"submission": name, "reason": reason, "input": checksums[name]}
                _save([rows[each] for each in files if each in rows], results, csv)
            say(json.dumps(rows[name]) if as_json else _line(rows[name], width))
            bar.advance()
    _save([rows[name] for name in files], results, csv)
    tally = Counter(row["verdict"] for row in rows.values()).most_common()
    note(f"{counted(len(rows), 'submission')}: {', '.join(f'{n} {word}' for word, n in tally)}")


def _submissions(folder: Path) -> dict[str, bytes]:
    """Each file by its path inside the folder. Jupyter's checkpoints and the like are hidden."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    files = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        is_hidden = any(part.startswith(".") for part in inside.parts)
        if path.suffix.lower() in (".py", ".ipynb") and path.is_file() and not is_hidden:
            try:
                files[inside.as_posix()] = path.read_bytes()
            except OSError as error:
                raise InputError(f"cannot read {path}: {error.strerror}") from None
    if not files:
        raise InputError(f"{folder} holds no .py or .ipynb file")
    return files


def _checksum(question: str, content: bytes) -> str:
    """It starts with a letter, so that a spreadsheet keeps it as text."""
    return "h" + blake2b(question.encode(errors="replace") + content, digest_size=8).hexdigest()


def _lost(submission: object, error: Exception) -> _Row:
    return {"verdict": "error", "reason": str(error)}


def _line(row: _Row, width: int) -> str:
    shown = {key: "" if value is None else value for key, value in row.items()}
    form = "{submission:{0}}  {verdict:9}  {variables:>9}  {constraints:>11}  {cpu_seconds:>5}  "
    return (form + "{reason}").format(width, **shown)


def _earlier_rows(path: Any) -> dict[str, _Row]:
    """The rows that an earlier run wrote, by their checksums."""
    if not path.is_file():
        return {}
    try:
        text = path.read_text(encoding="utf-8-sig")
        if text.startswith("{"):
            return {
                row["input"]: row for row in map(json.loads, text.splitlines()) if row["verdict"]
            }
        table = csv.DictReader(io.StringIO(text))
        return {row["input"]: {key: _field(key, row[key]) for key in _COLUMNS} for row in table}
    except (OSError, ValueError, KeyError, AttributeError, csv.Error):
        raise InputError(f"cannot resume: {path} is not a file as mark wrote it") from None


def _field(key: str, text: str) -> object:
    return json.loads(text or "null") if key in _COLUMNS[3:6] else text.removeprefix("'")


def _save(rows: list[_Row], results: Path | None, table: Path | None) -> None:
    from ..lab.csv_file import write_field

    if results:
        write_whole(results, "".join(f"{json.dumps(row)}\n" for row in rows).encode())
    if table:
        fields = ([write_field(row[key]) for key in _COLUMNS] for row in rows)
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows([_COLUMNS, *fields])
        write_whole(table, text.getvalue().encode(errors="replace"))
