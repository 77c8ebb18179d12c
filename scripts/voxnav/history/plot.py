"""One level's benchmarks over the commits: a row for each, with its time beside its expansions."""

import io
import math
import warnings
from collections.abc import Callable

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..figures import FAINT, RULE, STYLE
from ..gate.runs import Name
from .series import History, Point, Step, find_steps, stretches

LINE, WORSE, BETTER = "#332288", "#CC3311", "#009988"  # Paul Tol's colours
MOST_LABELS = 24


def _draw_line(axes: Axes, points: list[Point], value: Callable[[Point], float]) -> None:
    for number, stretch in enumerate(stretches(points)):
        axes.plot([point.place for point in stretch], [*map(value, stretch)], "o-", color=LINE, markersize=3.5)
        if number:
            axes.axvline(stretch[0].place - 0.5, color=FAINT, linestyle=":")


def _draw_steps(axes: Axes, steps: list[Step], measure: str) -> None:
    for place, _, ratio in (step for step in steps if step.measure == measure):
        colour = WORSE if ratio > 1 else BETTER
        axes.axvspan(place - 1, place, color=colour, alpha=0.15, linewidth=0)
        label = f"{ratio - 1:+.1%}" if math.isfinite(ratio) else "+"
        axes.text(place - 0.5, 0.97, label, color=colour, transform=axes.get_xaxis_transform(), ha="center", va="top")


def _draw_row(times: Axes, work: Axes, history: History, name: Name) -> None:
    points = history.series[name]
    for point in points:
        repeats = np.exp(point.repetitions.times)
        times.plot([point.place] * len(repeats), repeats, ".", color=FAINT, markersize=2.5)
    _draw_line(times, points, lambda point: point.repetitions.microseconds)
    _draw_line(work, points, lambda point: point.expanded)
    steps = find_steps(points)
    for axes, measure, unit in (times, "time", "µs a query"), (work, "expanded", "voxels expanded"):
        _draw_steps(axes, steps, measure)
        for place in history.wrong.get(name, ()):
            axes.text(place, 0.05, "wrong", color=WORSE, transform=axes.get_xaxis_transform(), ha="center", rotation=90)
        axes.set(ylabel=unit, ylim=(0, max(axes.get_ylim()[1], 1) * 1.25))
        axes.grid(axis="y", color=RULE)
    times.set_title(str(name).removeprefix(f"{name.level}/"), loc="left", fontweight="bold", fontsize="medium")


def draw_level(history: History, level: str) -> dict[str, bytes]:
    """By extension."""
    names = [name for name in history.series if name.level == level]
    with matplotlib.rc_context(STYLE | {"font.size": 9}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name may hold letters that the font lacks
        figure = Figure(figsize=(11, 1.5 + 1.5 * len(names)), layout="constrained")
        grid = figure.subplots(len(names), 2, sharex=True, squeeze=False, width_ratios=[3, 2])
        for (times, work), name in zip(grid, names, strict=True):
            _draw_row(times, work, history, name)
        places = range(len(history.labels) - 1, -1, -math.ceil(len(history.labels) / MOST_LABELS))
        for axes in grid[-1]:
            axes.set_xticks(places, [history.labels[place] for place in places], rotation=90, family="monospace")
            axes.set_xlim(-0.5, len(history.labels) - 0.5)
        figure.suptitle(level, fontweight="bold")
        key = "Shaded: a step. Grey dots: processes. Dotted line: other data, machine or queries finished."
        figure.supxlabel(key, color=FAINT, fontsize="medium")
        files = {extension: io.BytesIO() for extension in ("png", "svg")}
        for extension, file in files.items():
            figure.savefig(file, format=extension, dpi=min(120, 60000 / figure.get_figheight()))
    return {extension: file.getvalue() for extension, file in files.items()}
