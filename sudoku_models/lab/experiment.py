"""Planning and running a comparison."""

import math
import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from hashlib import sha256
from itertools import product
from numbers import Integral
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from ..backends import BACKENDS
from ..backends.parameters import Parameters
from ..core.errors import InputError, SudokuError, excerpt, located
from ..core.files import outputs, write_whole
from ..core.network import numbered
from ..core.progress import progress
from ..core.puzzle import Puzzle
from ..formats.reading import Source, as_sources, read
from ..solving.batch import outcomes
from ..solving.options import Settings, whole_number
from . import csv_file
from .comparison import Comparison
from .methods import Method, listed, registered, with_parameters, with_solvers
from .own_models import Builder, backend_of
from .running import Planned, perform
from .trial import Trial, asked

_T = TypeVar("_T")
Several: TypeAlias = _T | Iterable[_T]
_Item = Puzzle | SudokuError
_Key = tuple[tuple[object, ...], str]

DEFAULT_SECONDS = 3.0


def compare(
    puzzles: Several[Source] | Mapping[str, Source],
    *,
    variant: Source | None = None,
    format: str | None = None,
    backends: Several[str] | None = None,
    encodings: Several[str] | None = None,
    models: Mapping[str, Builder] | None = None,
    solvers: Several[str] = "highs",
    parameters: Several[str | Parameters] = "default",
    overrides: Parameters | None = None,
    logic: Several[str] = "none",
    implied: Several[bool] | None = None,
    symmetry: Several[bool] | None = None,
    connectivity: Several[str] | None = None,
    seeds: Several[int] = 0,
    repeats: int = 1,
    workers: int = 1,
    time_limit: float | None = DEFAULT_SECONDS,
    cpu_limit: bool = False,
    first: bool = False,
    log: bool | Callable[[str], object] = False,
    csv: str | os.PathLike[str] | None = None,
    resume: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_trial: Callable[[Trial, int], object] | None = None,
) -> Comparison:
    """Run every method on every puzzle, and warn if their answers disagree.

    `backends`, `encodings`, `solvers`, `parameters`, `logic`, `implied`, `symmetry`,
    `connectivity` and `seeds` each take one value or several. `connectivity` is `"tree"` or
    `"flow"`, for rules such as `yin-yang`. `parameters` are `"default"`, `"tuned"` or a
    dictionary, and `overrides` go on top of each. `models` are your own: each function takes a
    puzzle and returns `(model, cells)`, as `check_model` takes them. With `encodings=[]` they run
    alone.

    `cpu_limit` counts the time limit in CPU time. `csv` gets each row as it finishes, and `resume`
    keeps the rows already there. `on_trial` is called with each row and the number of rows to come
    in all. Ctrl-C gives the rows so far.

    >>> runs = compare("1.../..2./.3../...4", encodings=["integer", "assignment"], time_limit=60)
    >>> [(trial.solver, trial.status) for trial in runs.trials], runs.disagreements
    ([('cpsat', 'unique'), ('highs', 'unique')], ())
    """
    if resume and csv is None:
        raise InputError("resuming needs the CSV file to carry on with")
    shared = Settings(
        time_limit=None if time_limit == math.inf else time_limit,  # JSON has no infinity
        workers=whole_number("workers", workers, 1),
        log=log,
    )
    repeats = whole_number("repeats", repeats, 1)
    switches = _switches("implied", implied), _switches("symmetry", symmetry)
    axes = list(product(_seeds(seeds), listed("logic", logic), *switches))
    with outputs(csv):
        items = _named(puzzles, variant, format)
    methods = _methods(backends, encodings, models, solvers, items.values())
    methods = list(with_parameters(methods, parameters, overrides or {}))
    ways = [(method, _settings(shared, method, *axis)) for axis in axes for method in methods]
    plan = {
        _key(planned.trial): planned
        for name, item in items.items()
        for form in listed("connectivity", connectivity)
        for planned in _planned(name, item, form, ways, repeats, first=first, cpu_limit=cpu_limit)
    }
    path = None if csv is None else Path(csv)
    done = _kept(path, plan) if path and resume and path.exists() else {}
    others = [trial for key, trial in done.items() if key not in plan]
    trials: list[Trial] = []
    rows = _rows(plan, done, path, jobs, scheduler)
    with suppress(KeyboardInterrupt), closing(rows), progress("runs", len(plan)) as bar:
        for trial in rows:
            trials.append(trial)
            bar.advance()
            if on_trial:
                on_trial(trial, len(plan))
    comparison = Comparison((*others, *trials), interrupted=len(trials) < len(plan))
    for disagreement in comparison.disagreements:
        warnings.warn(f"the runs disagree on {disagreement}", RuntimeWarning, stacklevel=2)
    return comparison


def _rows(
    plan: Mapping[_Key, Planned],
    done: Mapping[_Key, Trial],
    path: Path | None,
    jobs: int,
    scheduler: str | None,
) -> Generator[Trial, None, None]:
    """Each planned trial in turn. A new one is in the CSV file before it is yielded."""
    waiting = [planned for key, planned in plan.items() if key not in done]
    fresh = outcomes(perform, waiting, jobs=jobs, scheduler=scheduler, failed=_failed)
    with closing(fresh):
        for number, key in enumerate(plan):
            trial = done.get(key) or next(fresh)
            if path and number == 0:  # an old file outlives an experiment that cannot start
                write_whole(path, csv_file.HEADER + csv_file.lines(done.values()))
            if path and key not in done:
                csv_file.append(path, trial)
            yield trial


def _failed(planned: Planned, error: SudokuError) -> Trial:
    return replace(planned.trial, error=str(error))


def _key(trial: Trial) -> _Key:
    return asked(trial), trial.tuning


def _switches(option: str, values: Any) -> list[bool | None]:
    """The word "off" is true to Python, so it would label the runs as the opposite of what ran."""
    switches = listed(option, values)
    for switch in switches:
        if switch not in (True, False, None):
            raise InputError(f"{option}: expected True or False, got {excerpt(switch)}")
    return [None if switch is None else bool(switch) for switch in switches]


def _seeds(values: Any) -> list[int]:
    seeds = listed("seeds", values)
    for seed in seeds:
        if not isinstance(seed, Integral):
            raise InputError(f"seeds: expected whole numbers, got {excerpt(seed)}")
    return list(map(int, seeds))


def _methods(
    backends: Any, encodings: Any, models: Any, solvers: Any, items: Iterable[_Item]
) -> list[Method]:
    if not isinstance(models := models or {}, Mapping):
        raise InputError(f"models: expected a dictionary of functions, got {excerpt(models)}")
    names = [str(name).strip().lower() for name in listed("solvers", solvers)]
    alone = models and any(isinstance(it, list | tuple) and not it for it in (backends, encodings))
    methods = [] if alone else registered(backends, encodings, names)
    sample = next(item for item in items if isinstance(item, Puzzle))
    for name, builder in models.items():
        with located(f"models: {name}"):
            backend = backend_of(builder, sample)
            if name in BACKENDS[backend].encodings:
                raise InputError("that is the name of an encoding; choose another")
        methods.append(Method(backend, str(name), builder))
    return with_solvers(methods, [] if names == ["highs"] else names)


def _settings(
    shared: Settings,
    method: Method,
    seed: int,
    logic: str,
    implied: bool | None,
    symmetry: bool | None,
) -> Settings:
    settings = shared.replace(
        backend=method.backend,
        encoding=None if method.builder else method.encoding,
        solver=method.solver,
        parameters=method.overrides,
        tuned=method.tuned,
        seed=seed,
        logic=logic,
        implied=implied,
        symmetry=symmetry,
    )
    # A user's model runs as it was written.
    return (
        settings.replace(logic="none", implied=None, symmetry=None) if method.builder else settings
    )


def _named(puzzles: Any, variant: Source | None, format: str | None) -> dict[str, _Item]:
    """Every puzzle, or the error in its place, under a name of its own."""
    if isinstance(puzzles, Mapping):
        sources = [(str(name), source) for name, source in puzzles.items()]
    else:
        sources = [("", source) for source in as_sources(puzzles)]
    named: list[tuple[str, _Item]] = []
    for given, source in sources:
        for item in read(source, variant=variant, format=format):
            title = given or (item.name if isinstance(item, Puzzle) else "")
            named.append((" ".join(title.split()) or f"puzzle {len(named) + 1}", item))
    if not any(isinstance(item, Puzzle) for _, item in named):
        raise cast(SudokuError, named[0][1]) if named else InputError("there is no puzzle")
    items = numbered(named)
    for name, each in items.items():
        if isinstance(each, Puzzle):
            for warning in each.warnings:
                warnings.warn(f"{name}: {warning}", stacklevel=3)
    return items


def _planned(
    name: str,
    item: _Item,
    connectivity: str | None,
    ways: list[tuple[Method, Settings]],
    repeats: int,
    *,
    first: bool,
    cpu_limit: bool,
) -> Iterator[Planned]:
    """The methods take turns, so that a machine's slow spell does not fall on one of them."""
    size, holes, content = 0, None, ""
    if isinstance(item, Puzzle):
        size, holes = len(item.grid.digits), len(item.grid.cells) - len(item.givens)
        content = repr((item.grid, item.rules, item.objective, list(item.clues())))
        if connectivity is not None:
            with located(f"{name}: connectivity"):
                item = item.replace_in_rules(encoding=connectivity)
    for repeat, (method, settings) in product(range(1, repeats + 1), ways):
        trial = Trial(
            puzzle=name,
            size=size,
            backend=method.backend,
            solver=method.solver,
            encoding=method.encoding,
            logic=settings.logic,
            implied=settings.enabled(settings.implied),
            symmetry=settings.enabled(settings.symmetry),
            seed=settings.seed,
            repeat=repeat,
            workers=settings.workers or 1,
            time_limit=settings.time_limit,
            first=bool(first),
            input=f"#{sha256(content.encode()).hexdigest()[:12]}",
            holes=holes,
            connectivity=connectivity,
            cpu_limit=bool(cpu_limit),
            tuning=method.tuning,
            parameters=dict(method.overrides),
        )
        yield Planned(trial, item, settings, method.builder, BACKENDS[method.backend])


def _kept(path: Path, plan: Mapping[_Key, Planned]) -> dict[_Key, Trial]:
    """The rows in the file. One that differs from a planned run only in its tuning may stay."""
    trials, fitting = csv_file.read(path), {run for run, _ in plan}
    for number, trial in enumerate(trials, 1):
        if asked(trial) not in fitting:
            raise InputError(
                f"cannot resume: row {number} of {path} is from other puzzles or settings"
            )
    return {_key(trial): trial for trial in trials}
