"""Plots one level's history. Each benchmark has a row, with its query time beside its expanded voxels."""

import io
import math
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..plot_style import GRID_COLOUR, MUTED_COLOUR
from ..plotting import figure_settings, keep_text_literal
from ..queries_csv import BenchmarkName
from .series import History, Point, Step, comparable_segments, find_steps

LINE, WORSE, BETTER = "#332288", "#CC3311", "#009988"  # Paul Tol's colours
MAX_LABELS = 24


def _draw_line(axes: Axes, points: list[Point], value: Callable[[Point], float]) -> None:
    for number, segment in enumerate(comparable_segments(points)):
        axes.plot([point.run_index for point in segment], [*map(value, segment)], "o-", color=LINE, markersize=3.5)
        if number:
            axes.axvline(segment[0].run_index - 0.5, color=MUTED_COLOUR, linestyle=":")


def _draw_steps(axes: Axes, steps: list[Step], measure: str) -> None:
    for run_index, _, ratio in (step for step in steps if step.measure == measure):
        colour = WORSE if ratio > 1 else BETTER
        axes.axvspan(run_index - 1, run_index, color=colour, alpha=0.15, linewidth=0)
        label = f"{ratio - 1:+.1%}" if math.isfinite(ratio) else "+"
        axes.text(
            run_index - 0.5, 0.97, label, color=colour, transform=axes.get_xaxis_transform(), ha="center", va="top"
        )


def _draw_row(times: Axes, work: Axes, history: History, name: BenchmarkName) -> None:
    points = history.series[name]
    for point in points:
        repeats = np.exp(point.repetitions.log_times)
        times.plot([point.run_index] * len(repeats), repeats, ".", color=MUTED_COLOUR, markersize=2.5)
    _draw_line(times, points, lambda point: point.repetitions.median_us)
    _draw_line(work, points, lambda point: point.expanded)
    steps = find_steps(points)
    for axes, measure, unit in (times, "time", "µs per query"), (work, "expanded", "voxels expanded"):
        _draw_steps(axes, steps, measure)
        for run_index in history.wrong.get(name, ()):
            axes.text(
                run_index, 0.05, "wrong", color=WORSE, transform=axes.get_xaxis_transform(), ha="center", rotation=90
            )
        axes.set(ylabel=unit, ylim=(0, max(axes.get_ylim()[1], 1) * 1.25))
        axes.grid(axis="y", color=GRID_COLOUR)
    times.set_title(str(name).removeprefix(f"{name.level}/"), loc="left", fontweight="bold", fontsize="medium")


def draw_level(history: History, level: str) -> dict[str, bytes]:
    """Returns the plot's files, keyed by file extension."""
    names = [name for name in history.series if name.level == level]
    with figure_settings({"font.size": 9}):
        figure = Figure(figsize=(11, 1.5 + 1.5 * len(names)), layout="constrained")
        grid = figure.subplots(len(names), 2, sharex=True, squeeze=False, gridspec_kw={"width_ratios": [3, 2]})
        for (times, work), name in zip(grid, names, strict=True):
            _draw_row(times, work, history, name)
        run_indices = range(len(history.labels) - 1, -1, -math.ceil(len(history.labels) / MAX_LABELS))
        for axes in grid[-1]:
            axes.set_xticks(
                run_indices, [history.labels[run_index] for run_index in run_indices], rotation=90, family="monospace"
            )
            axes.set_xlim(-0.5, len(history.labels) - 0.5)
        figure.suptitle(level, fontweight="bold")
        key = (
            "Shaded: a step change. Grey dots: individual repetitions. Dotted line: the inputs, the machine or the "
            "set of finished queries changed."
        )
        figure.supxlabel(key, color=MUTED_COLOUR, fontsize="medium")
        keep_text_literal(figure)
        files = {extension: io.BytesIO() for extension in ("png", "svg")}
        for extension, file in files.items():
            figure.savefig(file, format=extension, dpi=min(120, 60000 / figure.get_figheight()))
    return {extension: file.getvalue() for extension, file in files.items()}
