"""The four plots of a comparison. A run that did not finish is never drawn as if it had."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any, cast

from ..core.errors import InputError, unknown_name
from ..core.files import write_whole
from .trial import Trial

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
except ImportError:
    raise InputError("plots need matplotlib: pip install matplotlib") from None

Methods = Mapping[str, Sequence[Trial]]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#56B4E9", "#D55E00", "#CC79A7", "#009E73", "#E69F00", "#000000")
_MARKERS = "os^vDP"
_SHORTEST = 1e-5  # a log axis has no zero
_FILE_KINDS = (".png", ".svg", ".pdf")


class _Picture(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain figure only once pyplot has been set up."""
        return _rendered(self, "png")


def figure(methods: Methods, kind: str, ax: Axes | None = None) -> Figure:
    check(kind)
    if kind == "all":
        if ax is not None:
            raise InputError(f"one set of axes holds one plot: {', '.join(_PLOTS)}")
        whole = _Picture(figsize=(11, 8.5), layout="constrained")
        for name, panel in zip(_PLOTS, whole.subplots(2, 2).flat, strict=True):
            figure(methods, name, panel)
        return whole
    ax = ax or _Picture(figsize=(6.4, 4.6), layout="constrained").subplots()
    _PLOTS[kind](ax, methods)
    ax.grid(alpha=0.25)
    if ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize="small", loc="lower right" if kind != "growth" else "best")
    return cast(Figure, ax.figure)


def check(kind: str, path: Path | None = None) -> None:
    """Refuse a plot that cannot be made, before an experiment is spent on it."""
    if kind not in (*_PLOTS, "all"):
        raise unknown_name("plot", kind, (*_PLOTS, "all"))
    if path and path.suffix.lower() not in _FILE_KINDS:
        raise InputError(f"cannot write {path}: a plot's name ends in .png, .svg or .pdf")
    if path and not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such directory")


def save(picture: Figure, path: Path) -> None:
    write_whole(path, _rendered(picture, path.suffix[1:].lower()))


def _rendered(picture: Figure, kind: str) -> bytes:
    data = io.BytesIO()
    picture.savefig(data, format=kind, dpi=100)
    return data.getvalue()


def _style(number: int) -> dict[str, Any]:
    colour, marker = _COLOURS[number % len(_COLOURS)], _MARKERS[number % len(_MARKERS)]
    return {"color": colour, "marker": marker, "markersize": 4}


def _time(trial: Trial) -> float:
    return max(trial.seconds, _SHORTEST) if trial.finished else math.inf


def _by_instance(trials: Sequence[Trial]) -> dict[tuple[str, int, int], float]:
    return {(it.puzzle, it.seed, it.repeat): _time(it) for it in trials if it.size}


def _limit(methods: Methods) -> float:
    """Where the runs that did not finish are drawn."""
    trials = [trial for runs in methods.values() for trial in runs]
    return max(_SHORTEST, *(trial.time_limit or trial.seconds for trial in trials))


def _cactus(ax: Axes, methods: Methods) -> None:
    for number, (name, trials) in enumerate(methods.items()):
        times = sorted(_time(trial) for trial in trials if trial.finished)
        label = f"{name} ({len(times)} of {len(trials)})"
        ax.plot(range(1, len(times) + 1), times, label=label, **_style(number))
    ax.axhline(_limit(methods), color="grey", linestyle=":")
    ax.set(title="Cactus", xlabel="runs finished", ylabel="seconds for each", yscale="log")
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
        ax.step([1, *each, edge], shares, where="post", label=name, color=_style(number)["color"])
    ax.set(title="Performance profile", xscale="log", ylim=(-0.02, 1.02))
    ax.set(xlabel="times the fastest method's seconds", ylabel="share of runs finished")


def _scatter(ax: Axes, methods: Methods) -> None:
    """Every MIP method against the first CP method."""
    ax.set(title="CP against MIP (hollow: did not finish)")
    kinds = {trials[0].backend: name for name, trials in reversed(list(methods.items()))}
    if len(kinds) < 2:
        ax.text(0.5, 0.5, "This plot needs both back ends.", ha="center", transform=ax.transAxes)
        return
    limit, across = _limit(methods), _by_instance(methods[kinds["cpsat"]])
    drawn = [limit]
    for number, (name, trials) in enumerate(methods.items()):
        if trials[0].backend == "mip":
            pairs = [(across[it], y) for it, y in _by_instance(trials).items() if it in across]
            drawn += [time for pair in pairs for time in pair if math.isfinite(time)]
            _points(ax, pairs, limit, label=name, linestyle="", **_style(number))
    ends = min(drawn) / 2, max(drawn) * 2
    ax.plot(ends, ends, color="grey", linewidth=1)
    ax.set(xscale="log", yscale="log", xlim=ends, ylim=ends)
    ax.set(xlabel=f"seconds, {kinds['cpsat']}", ylabel="seconds, MIP")


def _growth(ax: Axes, methods: Methods) -> None:
    sizes = sorted({trial.size for trials in methods.values() for trial in trials} - {0})
    for number, (name, trials) in enumerate(methods.items()):
        times = {size: [_time(it) for it in trials if it.size == size] for size in sizes}
        pairs = [(size, median(each)) for size, each in times.items() if each]
        _points(ax, pairs, _limit(methods), label=name, **_style(number))
    ax.set(title="Growth (hollow: did not finish)", yscale="log", xticks=sizes)
    ax.set(xlabel="grid size", ylabel="median seconds")


def _points(ax: Axes, pairs: Sequence[tuple[float, float]], limit: float, **style: Any) -> None:
    """A pair with an infinite time goes at the limit, larger and hollow."""
    xs, ys = ([it if math.isfinite(it) else limit for it in each] for each in _unzipped(pairs))
    finite = [math.isfinite(x + y) for x, y in pairs]
    ax.plot(xs, ys, markevery=[n for n, solid in enumerate(finite) if solid], **style)
    style.update(label=None, linestyle="", fillstyle="none", markersize=8)
    late = [(x, y) for x, y, solid in zip(xs, ys, finite, strict=True) if not solid]
    ax.plot(*_unzipped(late), **style)


def _unzipped(pairs: Sequence[tuple[float, float]]) -> tuple[list[float], list[float]]:
    return [x for x, _ in pairs], [y for _, y in pairs]


_PLOTS: dict[str, Callable[[Axes, Methods], None]] = {
    "cactus": _cactus,
    "profile": _profile,
    "scatter": _scatter,
    "growth": _growth,
}
