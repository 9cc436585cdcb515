"""The plots of a comparison. A run that did not finish is never drawn as if it had."""

import io
import math
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from pathlib import Path
from statistics import median
from typing import Any, cast

import numpy

from ..core.errors import InputError, unknown_name
from ..core.files import write_whole
from .remarks import unit
from .trial import Methods, Trial

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
    from matplotlib.transforms import ScaledTranslation
except ImportError:
    raise InputError("plots need matplotlib: pip install matplotlib") from None

Column = tuple[str, Callable[[Trial], Any]]
"""A column's name, and how to read it."""

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#56B4E9", "#D55E00", "#CC79A7", "#009E73", "#E69F00", "#000000")
_MARKERS = "os^vDP"
_DASHES = ("-", "--", "-.", ":")
_SHORTEST = 1e-5  # a log axis has no zero
_MOST_TICKS = 12
_FILE_KINDS = (".png", ".svg", ".pdf")


class _Picture(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain figure only once pyplot has been set up."""
        return _render(self, "png")


def figure(methods: Methods, kind: str, column: Column, ax: Axes | None) -> Figure:
    """`column` is what growth is drawn against. Legends go below, where they cover nothing."""
    plots = _PLOTS | {"growth": partial(_growth, column=column)}
    if kind == "all":
        if ax is not None:
            raise InputError(f"one set of axes holds one plot: {', '.join(_PLOTS)}")
        whole = _Picture(figsize=(11, 9), layout="constrained")
        for draw, panel in zip(plots.values(), whole.subplots(2, 2).flat, strict=False):
            draw(panel, methods)
            panel.grid(alpha=0.25)
        entries = whole.axes[0].get_legend_handles_labels()
        whole.legend(*entries, loc="outside lower center", ncols=3, fontsize="small")
        return whole
    ax = ax or _Picture(figsize=(6.4, 4.8 + 0.1 * len(methods)), layout="constrained").subplots()
    plots[kind](ax, methods)
    ax.grid(alpha=0.25)
    if ax.get_legend_handles_labels()[0]:
        below_the_label = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
        anchor = {"bbox_to_anchor": (0.5, 0), "bbox_transform": below_the_label}
        ax.legend(fontsize="small", loc="upper center", ncols=2, **anchor)
    return cast(Figure, ax.figure)


def check(kind: str, x: str | None = None, path: Path | None = None) -> None:
    """Refuse a plot that cannot be made, before an experiment is spent on it."""
    if kind not in (*_PLOTS, "all"):
        raise unknown_name("plot", kind, (*_PLOTS, "all"))
    if x is not None and kind not in ("growth", "all"):
        raise InputError(f"only the growth plot takes a column for its x axis, not {kind}")
    if path and path.suffix.lower() not in _FILE_KINDS:
        raise InputError(f"cannot write {path}: a plot's name ends in .png, .svg or .pdf")


def save(picture: Figure, path: Path) -> None:
    write_whole(path, _render(picture, path.suffix[1:].lower()))


def _render(picture: Figure, kind: str) -> bytes:
    data = io.BytesIO()
    picture.savefig(data, format=kind, dpi=100)
    return data.getvalue()


def _style(number: int, **changes: str) -> dict[str, Any]:
    colour, marker = _COLOURS[number % len(_COLOURS)], _MARKERS[number % len(_MARKERS)]
    dashes = _DASHES[(number // len(_COLOURS)) % len(_DASHES)]
    return {"color": colour, "marker": marker, "markersize": 4, "linestyle": dashes} | changes


def _by_instance(trials: Sequence[Trial]) -> dict[tuple[str, int, int], float]:
    return {(it.puzzle, it.seed, it.repeat): it.seconds_to_finish for it in trials if it.size}


def _limit(methods: Methods) -> float:
    """Where the runs that did not finish are drawn."""
    trials = [trial for runs in methods.values() for trial in runs]
    return max(_SHORTEST, *(trial.time_limit or trial.charged_seconds for trial in trials))


def _cactus(ax: Axes, methods: Methods) -> None:
    for number, (name, trials) in enumerate(methods.items()):
        times = sorted(trial.seconds_to_finish for trial in trials if trial.finished)
        label = f"{name} ({len(times)} of {len(trials)})"
        ax.plot(range(1, len(times) + 1), times, label=label, **_style(number))
    ax.axhline(_limit(methods), color="grey", linestyle=":")
    ax.set(title="Cactus", xlabel="runs finished", ylabel=f"{unit(methods)} for each", yscale="log")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _profile(ax: Axes, methods: Methods) -> None:
    times = {name: _by_instance(trials) for name, trials in methods.items()}
    instances = {instance for each in times.values() for instance in each}
    best = {it: min(each.get(it, math.inf) for each in times.values()) for it in instances}
    ratios = {
        name: sorted(time / best[it] for it, time in each.items() if math.isfinite(time))
        for name, each in times.items()
    }
    edge = 2 * max((ratio for each in ratios.values() for ratio in each), default=1)
    for number, (name, each) in enumerate(ratios.items()):
        shares = [count / max(len(instances), 1) for count in (*range(len(each) + 1), len(each))]
        ax.step([1, *each, edge], shares, where="post", label=name, **_style(number, marker=""))
    ax.set(title="Performance profile", xscale="log", ylim=(-0.02, 1.02))
    ax.set(xlabel=f"times the fastest method's {unit(methods)}", ylabel="share of runs finished")


def _scatter(ax: Axes, methods: Methods) -> None:
    """The first method against those of other back ends, or else against all the rest."""
    first, *rest = methods
    ax.set(title=f"Against {first} (hollow: did not finish)")
    if not rest:
        ax.text(0.5, 0.5, "This plot needs two methods.", ha="center", transform=ax.transAxes)
        return
    rivals = [name for name in rest if methods[name][0].backend != methods[first][0].backend]
    limit, across = _limit(methods), _by_instance(methods[first])
    drawn = [limit]
    for number, (name, trials) in enumerate(methods.items()):
        if name in (rivals or rest):
            pairs = [(across[it], y) for it, y in _by_instance(trials).items() if it in across]
            drawn += [time for pair in pairs for time in pair if math.isfinite(time)]
            _points(ax, pairs, limit, label=name, **_style(number, linestyle=""))
    ends = min(drawn) / 2, max(drawn) * 2
    ax.plot(ends, ends, color="grey", linewidth=1)
    ax.set(xscale="log", yscale="log", xlim=ends, ylim=ends)
    ax.set(xlabel=f"{unit(methods)}, {first}", ylabel=f"{unit(methods)}, the other")


def _growth(ax: Axes, methods: Methods, column: Column) -> None:
    label, read = column
    readable = {name: [it for it in trials if it.size] for name, trials in methods.items()}
    values = list({read(it): None for trials in readable.values() for it in trials})
    values = [value for value in values if value is not None]
    numeric = all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
    places = (
        {it: it for it in sorted(values)} if numeric else {it: n for n, it in enumerate(values)}
    )
    for number, (name, trials) in enumerate(readable.items()):
        times: dict[Any, list[float]] = {}
        for trial in trials:
            times.setdefault(read(trial), []).append(trial.seconds_to_finish)
        pairs = [(place, median(times[it])) for it, place in places.items() if it in times]
        _points(ax, pairs, _limit(methods), label=name, **_style(number))
    if not numeric:
        ax.set_xticks(list(places.values()), [_plain(str(it)) for it in places], rotation=15)
    elif len(places) <= _MOST_TICKS:
        ax.set_xticks(list(places))
    ax.set(title="Growth (hollow: did not finish)", yscale="log")
    ax.set(xlabel="grid size" if label == "size" else label, ylabel=f"median {unit(methods)}")


def _bounds(ax: Axes, methods: Methods) -> None:
    """Each method's first run on the first puzzle that has an objective."""
    traced = [trial for trials in methods.values() for trial in trials if trial.trace]
    if not traced:
        raise InputError("the bounds plot needs a run that optimised an objective")
    puzzle = traced[0].puzzle
    for number, (name, trials) in enumerate(methods.items()):
        if trial := next((it for it in trials if it.puzzle == puzzle and it.trace), None):
            ended = trial.cpu_seconds if trial.cpu_limit else trial.seconds
            moments = [*trial.trace, trial.trace[-1]._replace(seconds=ended)]
            seconds, objectives, bounds = numpy.array(moments, dtype=float).T
            style = _style(number, marker="", drawstyle="steps-post")
            ax.plot(seconds, objectives, label=name, **style | {"linestyle": "-"})
            ax.plot(seconds, bounds, **style | {"linestyle": ":"})
    clock = "CPU seconds" if traced[0].cpu_limit else "seconds on the clock"
    ax.set(title=f"{_plain(puzzle)}: best grid (solid) and bound (dotted)")
    ax.set(xscale="log", xlabel=clock, ylabel="objective")


def _plain(text: str) -> str:
    """matplotlib takes what lies between dollar signs for mathematics."""
    return text.replace("$", r"\$")


def _points(ax: Axes, pairs: Sequence[tuple[float, float]], limit: float, **style: Any) -> None:
    """A pair with an infinite time goes at the limit, larger and hollow."""
    points = numpy.array(pairs, dtype=float).reshape(-1, 2)
    finite = numpy.isfinite(points).all(axis=1)
    points[numpy.isinf(points)] = limit
    ax.plot(*points.T, markevery=numpy.flatnonzero(finite).tolist(), **style)
    style.update(label=None, linestyle="", fillstyle="none", markersize=8)
    ax.plot(*points[~finite].T, **style)


_PLOTS: dict[str, Callable[..., None]] = {
    "cactus": _cactus,
    "profile": _profile,
    "scatter": _scatter,
    "growth": _growth,
    "bounds": _bounds,
}
"""The first four make the overview."""
