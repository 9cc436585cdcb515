"""Planning and running a comparison."""

import math
import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from itertools import product
from numbers import Integral
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from ..backends import BACKENDS, checked_parameters, encoding_of
from ..core.errors import InputError, SudokuError, excerpt, unknown_name
from ..core.files import same_file, write_whole
from ..core.network import numbered
from ..core.puzzle import Puzzle
from ..formats.reading import Source, read
from ..solving.batch import run_batch
from ..solving.options import Settings
from . import csv_file
from .comparison import Comparison
from .trial import Trial, asked, perform

_T = TypeVar("_T")
Several: TypeAlias = _T | Iterable[_T]
_Item = Puzzle | SudokuError

DEFAULT_SECONDS = 3.0


def compare(
    puzzles: Several[Source] | Mapping[str, Source],
    *,
    variant: Source | None = None,
    backends: Several[str] | None = None,
    encodings: Several[str] | None = None,
    solvers: Several[str] = "highs",
    logic: Several[str] = "none",
    implied: Several[bool] | None = None,
    symmetry: Several[bool] | None = None,
    seeds: Several[int] = 0,
    repeats: int = 1,
    workers: int = 1,
    time_limit: float | None = DEFAULT_SECONDS,
    first: bool = False,
    csv: str | os.PathLike[str] | None = None,
    resume: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_trial: Callable[[Trial, int], object] | None = None,
) -> Comparison:
    """Run every method on every puzzle, and warn if their answers disagree.

    Each option from `backends` to `seeds` takes one value or several. `solvers` are the MIP's.
    `csv` gets each row as it finishes, and `resume` keeps the rows already there. `on_trial` is
    called with each row and the number of rows to come in all. Ctrl-C gives the rows so far.

    >>> runs = compare("1.../..2./.3../...4", encodings=["integer", "assignment"], time_limit=60)
    >>> [(trial.solver, trial.status) for trial in runs.trials], runs.disagreements
    ([('cpsat', 'unique'), ('highs', 'unique')], ())
    """
    if repeats < 1:
        raise InputError(f"repeats must be 1 or more, got {repeats}")
    if resume and csv is None:
        raise InputError("resuming needs the CSV file to carry on with")
    time_limit = None if time_limit == math.inf else time_limit  # JSON has no infinity
    methods = _methods(backends, encodings, solvers)
    switches = _switches("implied", implied), _switches("symmetry", symmetry)
    axes = product(_seeds(seeds), _listed("logic", logic), *switches, methods)
    settings = [
        Settings(backend, encoding, solver, level, sums, broken, time_limit, workers, seed)
        for seed, level, sums, broken, (backend, encoding, solver) in axes
    ]
    plan = {
        asked(trial): (trial, item)
        for name, item in _named(puzzles, variant, csv).items()
        for trial in _trials(name, item, settings, repeats, first)
    }
    path = None if csv is None else Path(csv)
    done = _kept(path, plan) if path and resume and path.exists() else {}
    waiting = [planned for key, planned in plan.items() if key not in done]
    outcomes = run_batch(perform, waiting, jobs=jobs, scheduler=scheduler)
    trials: list[Trial] = []
    try:
        with closing(cast(Generator[Trial | SudokuError, None, None], outcomes)):
            for key, (planned, _) in plan.items():
                trial = done.get(key) or next(outcomes)
                if isinstance(trial, SudokuError):
                    trial = replace(planned, error=str(trial))
                if path and not trials:  # an old file outlives an experiment that cannot start
                    write_whole(path, csv_file.HEADER + csv_file.lines(done.values()))
                if path and key not in done:
                    csv_file.append(path, trial)
                trials.append(trial)
                if on_trial:
                    on_trial(trial, len(plan))
    except KeyboardInterrupt:
        pass
    comparison = Comparison(tuple(trials), interrupted=len(trials) < len(plan))
    for disagreement in comparison.disagreements:
        warnings.warn(f"the runs disagree on {disagreement}", RuntimeWarning, stacklevel=2)
    return comparison


def _listed(option: str, values: Any) -> list[Any]:
    if isinstance(values, str | os.PathLike) or not isinstance(values, Iterable):
        return [values]
    if not (found := list(values)):
        raise InputError(f"{option}: expected at least one")
    return found


def _switches(option: str, values: Any) -> list[bool | None]:
    """The word "off" is true to Python, so it would label the runs as the opposite of what ran."""
    switches = _listed(option, values)
    for switch in switches:
        if switch not in (True, False, None):
            raise InputError(f"{option}: expected True or False, got {excerpt(switch)}")
    return [None if switch is None else bool(switch) for switch in switches]


def _seeds(values: Any) -> list[int]:
    seeds = _listed("seeds", values)
    for seed in seeds:
        if not isinstance(seed, Integral):
            raise InputError(f"seeds: expected whole numbers, got {excerpt(seed)}")
    return list(map(int, seeds))


def _methods(
    backends: Several[str] | None, encodings: Several[str] | None, solvers: Several[str]
) -> list[tuple[str, str, str]]:
    """Each back end, encoding and solver that go together."""
    usual = [name for name, backend in BACKENDS.items() if not backend.optional]
    kinds = usual if backends is None else _listed("backends", backends)
    for backend in kinds:
        encoding_of(backend, None)
    pairs = [(backend, encoding) for backend in kinds for encoding in BACKENDS[backend].encodings]
    if encodings is not None:
        owners = {encoding: backend for backend, encoding in pairs}
        chosen = _listed("encodings", encodings)
        for encoding in (name for name in chosen if name not in owners):
            if len(kinds) == 1:
                encoding_of(kinds[0], encoding)
            raise unknown_name("encoding", encoding, owners)
        pairs = [(owners[encoding], encoding) for encoding in chosen]
        # A back end that was named, but none of whose encodings was, gets its default.
        left = [] if backends is None else [it for it in kinds if it not in dict(pairs)]
        pairs = [(backend, encoding_of(backend, None)) for backend in left] + pairs
    names = [str(name).strip().lower() for name in _listed("solvers", solvers)]
    for name in names if "mip" not in dict(pairs) and names != ["highs"] else ():
        checked_parameters("cpsat", None, name, None)
    return [
        (backend, encoding, solver)
        for backend, encoding in pairs
        for solver in (names if backend == "mip" else [backend])
    ]


def _named(
    puzzles: Any, variant: Source | None, csv: str | os.PathLike[str] | None
) -> dict[str, _Item]:
    """Every puzzle, or the error in its place, under a name of its own."""
    if isinstance(puzzles, Mapping):
        sources = [(str(name), source) for name, source in puzzles.items()]
    else:
        sources = [("", source) for source in _listed("puzzles", puzzles)]
    named: list[tuple[str, _Item]] = []
    for given, source in sources:
        if csv is not None and same_file(csv, source):
            raise InputError(f"{csv} is the input; write the results to another file")
        for item in read(source, variant=variant):
            title = given or (item.name if isinstance(item, Puzzle) else "")
            named.append((" ".join(title.split()) or f"puzzle {len(named) + 1}", item))
    if not any(isinstance(item, Puzzle) for _, item in named):
        raise cast(SudokuError, named[0][1]) if named else InputError("there is no puzzle")
    items = numbered(named)
    for name, each in items.items():
        for warning in each.warnings if isinstance(each, Puzzle) else ():
            warnings.warn(f"{name}: {warning}", stacklevel=3)
    return items


def _trials(
    name: str, item: _Item, settings: list[Settings], repeats: int, first: bool
) -> Iterator[Trial]:
    """The methods take turns, so that a machine's slow spell does not fall on one of them."""
    size, content = 0, ""
    if isinstance(item, Puzzle):
        size = len(item.grid.digits)
        content = repr((item.grid, item.rules, item.objective, list(item.clues())))
    about: dict[str, Any] = {
        "size": size,
        "first": first,
        "input": f"#{sha256(content.encode()).hexdigest()[:12]}",
    }
    for repeat, each in product(range(1, repeats + 1), settings):
        switches: dict[str, Any] = {
            "implied": each.enabled(each.implied),
            "symmetry": each.enabled(each.symmetry),
        }
        own = {key: value for key, value in vars(each).items() if key in Trial.__annotations__}
        yield Trial(name, repeat=repeat, **own | switches | about)


def _kept(path: Path, plan: Mapping[Any, object]) -> dict[tuple[object, ...], Trial]:
    kept = {asked(trial): trial for trial in csv_file.read(path)}
    for number, key in enumerate(kept, 1):
        if key not in plan:
            raise InputError(
                f"cannot resume: row {number} of {path} is from other puzzles or settings"
            )
    return kept
