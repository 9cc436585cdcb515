"""Planning and running a comparison."""

import math
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from hashlib import sha256
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from ..backends import BACKENDS
from ..backends.parameters import Parameters
from ..core.errors import InputError, SudokuError, excerpt, located
from ..core.files import outputs, write_whole
from ..core.network import numbered
from ..core.progress import progress
from ..core.puzzle import Puzzle
from ..formats.migrations import old_trial_fits
from ..formats.reading import Source, as_sources, read
from ..solving.batch import outcomes
from ..solving.options import Settings, whole_number
from . import csv_file
from .comparison import Comparison
from .methods import Builder, Method, axis, our_methods, own_method, with_parameters, with_solvers
from .running import Planned, failure, perform
from .trial import Trial

_T = TypeVar("_T")
Several: TypeAlias = _T | Iterable[_T]
_Item = Puzzle | SudokuError

DEFAULT_SECONDS = 3.0
_ASKED = "puzzle size backend solver encoding logic implied symmetry seed repeat workers time_limit"
_key = attrgetter(*f"{_ASKED} first cpu_limit connectivity tuning".split())
"""What tells one run of an experiment from another. The tuning comes last."""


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
    rounds = range(1, whole_number("repeats", repeats, 1) + 1)
    axes = {"seed": seeds, "logic": logic, "implied": implied, "symmetry": symmetry}
    with outputs(csv):
        items = _by_name(puzzles, variant, format)
    methods = _methods(backends, encodings, models or {}, solvers, items.values())
    methods = list(with_parameters(methods, parameters, overrides or {}))
    ways = [
        (method, _settings(shared.replace(**dict(zip(axes, values, strict=True))), method))
        for values in product(*map(axis, axes, axes.values()))
        for method in methods
    ]
    common = {"first": bool(first), "cpu_limit": bool(cpu_limit)}
    plan = {
        _key(planned.trial): planned
        for (name, item), form in product(items.items(), axis("connectivity", connectivity))
        for planned in _plan(name, item, form, product(rounds, ways), common)
    }
    path = None if csv is None else Path(csv)
    done = _earlier_rows(path, plan) if path and resume and path.exists() else {}
    others = [trial for key, trial in done.items() if key not in plan]
    waiting = [planned for key, planned in plan.items() if key not in done]
    fresh = outcomes(perform, waiting, jobs=jobs, scheduler=scheduler, failed=failure)
    trials: list[Trial] = []
    with suppress(KeyboardInterrupt), closing(fresh), progress("runs", len(plan)) as bar:
        for key in plan:
            trial = done.get(key) or next(fresh)
            if path and not trials:  # an old file outlives an experiment that cannot start
                write_whole(path, csv_file.HEADER + csv_file.lines(done.values()))
            if path and key not in done:
                csv_file.append(path, trial)
            trials.append(trial)
            bar.advance()
            if on_trial:
                on_trial(trial, len(plan))
    comparison = Comparison((*others, *trials), interrupted=len(trials) < len(plan))
    for disagreement in comparison.disagreements:
        warnings.warn(f"the runs disagree on {disagreement}", RuntimeWarning, stacklevel=2)
    return comparison


def _methods(
    backends: Any, encodings: Any, models: Any, solvers: Any, items: Iterable[_Item]
) -> list[Method]:
    if not isinstance(models, Mapping):
        raise InputError(f"models: expected a dictionary of functions, got {excerpt(models)}")
    names = [str(name).strip().lower() for name in axis("solvers", solvers)]
    alone = models and any(isinstance(it, list | tuple) and not it for it in (backends, encodings))
    methods = [] if alone else our_methods(backends, encodings, names)
    sample = next(item for item in items if isinstance(item, Puzzle))
    methods += [own_method(name, builder, sample) for name, builder in models.items()]
    return with_solvers(methods, [] if names == ["highs"] else names)


def _settings(settings: Settings, method: Method) -> Settings:
    if method.builder:  # a user's model runs as it was written
        settings = settings.replace(logic="none", implied=None, symmetry=None)
    return settings.replace(
        backend=method.backend,
        encoding=None if method.builder else method.encoding,
        solver=method.solver,
        parameters=method.overrides,
        tuned=method.tuned,
    )


def _by_name(puzzles: Any, variant: Source | None, format: str | None) -> dict[str, _Item]:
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
        for warning in getattr(each, "warnings", ()):
            warnings.warn(f"{name}: {warning}", stacklevel=3)
    return items


def _plan(
    name: str,
    item: _Item,
    connectivity: str | None,
    runs: Iterable[tuple[int, tuple[Method, Settings]]],
    common: dict[str, Any],
) -> Iterator[Planned]:
    """The methods take turns, so that a machine's slow spell does not fall on one of them."""
    size, holes, content = 0, None, ""
    if isinstance(item, Puzzle):
        size, holes = len(item.grid.digits), len(item.grid.cells) - len(item.givens)
        content = str(item.replace(name="", description="").to_spec())
        if connectivity is not None:
            with located(f"{name}: connectivity"):
                item = item.replace_in_rules(encoding=connectivity)
    for repeat, (method, settings) in runs:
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
            input=f"spec {sha256(content.encode()).hexdigest()[:12]}",
            holes=holes,
            connectivity=connectivity,
            tuning=method.tuning,
            parameters=dict(method.overrides),
            **common,
        )
        yield Planned(trial, item, settings, method.builder, BACKENDS[method.backend])


def _earlier_rows(path: Path, plan: Mapping[Any, Planned]) -> dict[Any, Trial]:
    """The rows in the file. One that differs from a planned run only in its tuning may stay."""
    trials, untuned = csv_file.read(path), {key[:-1]: planned for key, planned in plan.items()}
    for number, trial in enumerate(trials, 1):
        planned = untuned.get(_key(trial)[:-1])
        if not (planned and _is_about(trial, planned)):
            cause = f"row {number} of {path} is from other puzzles or settings"
            raise InputError(f"cannot resume: {cause}")
    return {_key(trial): trial for trial in trials}


def _is_about(trial: Trial, planned: Planned) -> bool:
    if trial.input == planned.trial.input or not isinstance(planned.puzzle, Puzzle):
        return True
    has_its_holes = trial.holes in (None, planned.trial.holes)
    return has_its_holes and old_trial_fits(trial.input, trial.solution, planned.puzzle)
