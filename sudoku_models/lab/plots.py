"""The plots of a comparison. A run that did not finish is never drawn as if it had."""

import io
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, cast

import numpy
from pandas import DataFrame

from ..core.errors import InputError, unknown_name
from ..core.files import write_whole

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
    from matplotlib.transforms import ScaledTranslation
except ImportError:
    raise InputError("plots need matplotlib: pip install matplotlib") from None

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#56B4E9", "#D55E00", "#CC79A7", "#009E73", "#E69F00", "#000000")
_DASHES = [dashes for dashes in ("-", "--", "-.", ":") for _ in _COLOURS]
_MOST_TICKS = 12


class _Picture(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain figure only once pyplot has been set up."""
        return _render(self, "png")


def figure(runs: DataFrame, kind: str, x: str, ax: Axes | None) -> Figure:
    """`runs` is a comparison's frame, with each run's `time` to finish, whose `unit` is in `attrs`.

    Legends go below the axes, where they cover nothing.
    """
    plots = _PLOTS | {"growth": partial(_growth, x=x)}
    if kind == "all":
        if ax is not None:
            raise InputError(f"one set of axes holds one plot: {', '.join(_PLOTS)}")
        whole = _Picture(figsize=(11, 9), layout="constrained")
        for draw, panel in zip(plots.values(), whole.subplots(2, 2).flat, strict=False):
            draw(panel, runs)
            panel.grid(alpha=0.25)
        entries = whole.axes[0].get_legend_handles_labels()
        whole.legend(*entries, loc="outside lower center", ncols=3, fontsize="small")
        return whole
    height = 4.8 + 0.1 * runs.method.nunique()
    ax = ax or _Picture(figsize=(6.4, height), layout="constrained").subplots()
    plots[kind](ax, runs)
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
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"cannot write {path}: a plot's name ends in .png, .svg or .pdf")


def save(picture: Figure, path: Path) -> None:
    write_whole(path, _render(picture, path.suffix[1:].lower()))


def _render(picture: Figure, kind: str) -> bytes:
    data = io.BytesIO()
    picture.savefig(data, format=kind, dpi=100)
    return data.getvalue()


def _methods(runs: DataFrame) -> Iterator[tuple[Any, DataFrame, dict[str, Any]]]:
    """Each method's name, runs and style of line."""
    styles = zip(cycle(_COLOURS), cycle("os^vDP"), cycle(_DASHES))
    groups = runs.groupby("method", sort=False)
    for (name, own), (colour, marker, dashes) in zip(groups, styles, strict=False):
        yield name, own, {"label": name, "c": colour, "marker": marker, "ms": 4, "ls": dashes}


def _times(runs: DataFrame) -> DataFrame:
    """A row for each instance, and a column for each method."""
    return runs.pivot_table("time", ["puzzle", "seed", "repeat"], "method", aggfunc="min")


def _limit(runs: DataFrame) -> float:
    """Where the runs that did not finish are drawn."""
    return max(1e-5, *runs.time_limit.astype(float).fillna(runs.seconds))


def _cactus(ax: Axes, runs: DataFrame) -> None:
    for name, own, style in _methods(runs):
        times = sorted(own.time[own.finished])
        style["label"] = f"{name} ({len(times)} of {len(own)})"
        ax.plot(range(1, len(times) + 1), times, **style)
    ax.axhline(_limit(runs), color="grey", linestyle=":")
    ax.set(title="Cactus", xlabel="runs finished", ylabel=runs.attrs["unit"], yscale="log")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _profile(ax: Axes, runs: DataFrame) -> None:
    times = _times(runs)
    ratios = times.div(times.min(axis=1), axis=0).replace(math.inf, math.nan)
    edge = 2 * ratios.fillna(1).to_numpy().max()
    for name, _, style in _methods(runs):
        own = sorted(ratios[name].dropna())
        shares = numpy.array([*range(len(own) + 1), len(own)]) / len(times)
        style["marker"] = ""
        ax.step([1, *own, edge], shares, where="post", **style)
    ax.set(title="Performance profile", xscale="log", ylim=(-0.02, 1.02))
    ax.set(xlabel="times the fastest method's time", ylabel="share of runs finished")


def _scatter(ax: Axes, runs: DataFrame) -> None:
    """The first method against those of other back ends, or else against all the rest."""
    first, times, unit = runs.iloc[0], _times(runs), runs.attrs["unit"]
    rest = runs[runs.method != first.method]
    rivals = set(rest.method[rest.backend != first.backend]) or set(rest.method)
    if not rivals:
        ax.text(0.5, 0.5, "This plot needs two methods.", ha="center", transform=ax.transAxes)
    for name, _, style in _methods(runs):
        if name in rivals:
            _points(ax, times[[first.method, name]].dropna(), _limit(runs), style | {"ls": ""})
    ends = min(runs.time.min(), _limit(runs)) / 2, _limit(runs) * 2
    ax.plot(ends, ends, color="grey", linewidth=1)
    ax.set(title=f"Against {first.method} (hollow: did not finish)", xscale="log", yscale="log")
    ax.set(xlabel=f"{unit}, {first.method}", ylabel=f"{unit}, the other")


def _growth(ax: Axes, runs: DataFrame, x: str = "size") -> None:
    places = values = runs[x].dropna()
    if values.dtype.kind not in "iuf":
        names = list(values.map(str).unique())
        places = values.map(str).map(names.index)
        ax.set_xticks(range(len(names)), list(map(_plain, names)), rotation=15)
    elif values.nunique() <= _MOST_TICKS:
        ax.set_xticks(list(set(values)))
    for _, own, style in _methods(runs):
        medians = own.time.groupby(places).median()
        _points(ax, list(medians.items()), _limit(runs), style)
    ax.set(title="Growth (hollow: did not finish)", yscale="log")
    ax.set(xlabel="grid size" if x == "size" else x, ylabel=f"{runs.attrs['unit']} (median)")


def _bounds(ax: Axes, runs: DataFrame) -> None:
    """Each method's first run on the first puzzle that has an objective."""
    traced = runs[runs.trace.astype(bool)]
    if traced.empty:
        raise InputError("the bounds plot needs a run that optimised an objective")
    first = traced.iloc[0]
    for _, own, style in _methods(traced[traced.puzzle == first.puzzle]):
        run = own.iloc[0]
        end = run.trace[-1]._replace(seconds=run.cpu_seconds if run.cpu_limit else run.seconds)
        seconds, objectives, bounds = numpy.array([*run.trace, end], dtype=float).T
        ax.step(seconds, objectives, where="post", label=run.method, c=style["c"])
        ax.step(seconds, bounds, where="post", ls=":", c=style["c"])
    clock = "CPU seconds" if first.cpu_limit else "seconds on the clock"
    ax.set(title=f"{_plain(first.puzzle)}: best grid (solid) and bound (dotted)")
    ax.set(xscale="log", xlabel=clock, ylabel="objective")


def _plain(text: str) -> str:
    """matplotlib takes what lies between dollar signs for mathematics."""
    return text.replace("$", r"\$")


def _points(ax: Axes, pairs: Any, limit: float, style: dict[str, Any]) -> None:
    """A pair with an infinite time goes at the limit, larger and hollow."""
    points = numpy.array(pairs, dtype=float).reshape(-1, 2)
    finite = numpy.isfinite(points).all(axis=1)
    points[numpy.isinf(points)] = limit
    ax.plot(*points.T, markevery=numpy.flatnonzero(finite).tolist(), **style)
    style.update(label=None, ls="", fillstyle="none", ms=8)
    ax.plot(*points[~finite].T, **style)


_PLOTS: dict[str, Callable[[Axes, DataFrame], None]] = {
    "cactus": _cactus,
    "profile": _profile,
    "scatter": _scatter,
    "growth": _growth,
    "bounds": _bounds,
}
"""The first four make the overview."""
