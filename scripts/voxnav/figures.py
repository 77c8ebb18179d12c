"""The report's figures."""

import io
import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from . import units
from .results import Record, Run, result_of, timed_results

# Paul Tol's colour-blind safe "muted" scheme, in the order of the table of variants. Anything from outside is grey.
PALETTE = ("#DDCC77", "#999933", "#117733", "#44AA99", "#88CCEE", "#CC6677", "#AA4499", "#332288", "#882255")
OUTSIDER = "#999999"
INK, FAINT, RULE = "#1a1a1a", "#595959", "#e3e3e3"
WIDTH, ROW_HEIGHT = 9.0, 0.3  # inches
STYLE = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "axes.labelcolor": FAINT,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.edgecolor": RULE,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.12,
    "xtick.color": FAINT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "svg.hashsalt": "voxnav",  # the same results give the same file
}


@dataclass(frozen=True)
class Picture:
    name: str
    description: str
    files: dict[str, bytes]  # by extension


def _colour(run: Run, result: Record) -> str:
    variants, variant = run.record["variants"], run.settings[result["setting"]]["variant"]
    return PALETTE[variants.index(variant) % len(PALETTE)] if variant in variants else OUTSIDER


def _shorten(name: str, most: int = 48) -> str:
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def _write_in_margin(axes: Axes, row: float, points: float, text: str, **style: object) -> None:
    """The text ends that many points to the right of the axes."""
    place = axes.get_yaxis_transform()
    axes.annotate(text, (1, row), (points, 0), place, "offset points", ha="right", va="center", **style)


def _draw_speedups(axes: Axes, run: Run, entry: Record, row: float) -> None:
    """One setting: a small dot for each level, and a large one for their geometric mean."""
    colour = _colour(run, entry)
    results = (result_of(level, entry["setting"]) for level in run.levels if level["is_ranked"])
    speedups = [result["speedup"] for result in results if result]
    axes.plot([min(speedups), max(speedups)], [row, row], color=colour, linewidth=2, alpha=0.35)
    axes.plot(speedups, [row] * len(speedups), "o", color=colour, markersize=4.5, markeredgewidth=0)
    face = colour if run.is_optimal(entry) else "white"
    axes.plot(entry["speedup"], row, "o", color=colour, markerfacecolor=face, markersize=10, markeredgewidth=2)
    _write_in_margin(axes, row, 64, units.factor(entry["speedup"]), weight="bold")
    if not run.is_optimal(entry):
        _write_in_margin(axes, row, 118, f"+{entry['worst_excess']:.1%}", color=FAINT)


def _ranking(run: Run) -> Figure:
    optimal = [entry for entry in run.ranking if run.is_optimal(entry)]
    others = [entry for entry in run.ranking if not run.is_optimal(entry)]
    others_from = len(optimal) + 1.3
    rows = [*range(len(optimal)), *(others_from + i for i in range(len(others)))]
    figure = Figure(figsize=(WIDTH, 1.1 + 1.15 * ROW_HEIGHT * (rows[-1] + 1)))
    axes = figure.subplots()
    axes.axvline(1, color=FAINT, linewidth=0.8)
    for row, entry in zip(rows, optimal + others, strict=True):
        _draw_speedups(axes, run, entry, row)
    if others:
        axes.axhline(others_from - 1.5, color=RULE, linewidth=1)
        note = "Inadmissible searches, and their worst excess cost"
        _write_in_margin(axes, others_from - 0.9, 118, note, color=FAINT, size=9, backgroundcolor="white")
    axes.set_yticks(rows, [_shorten(entry["setting"]) for entry in optimal + others])
    axes.set_ylim(rows[-1] + 0.7, -0.7)
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    axes.set_xlim(min(low, 0.85), max(high, 2.2))
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 500 else (1,)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}×"))
    axes.grid(axis="x", color=RULE)
    axes.set_axisbelow(True)
    ranked = [level["name"] for level in run.levels if level["is_ranked"]]
    where = _shorten(ranked[0], 30) if len(ranked) == 1 else f"{len(ranked)} levels"
    dots = "" if len(ranked) == 1 else " Small dots: each level. Large dots: geometric mean."
    axes.set_xlabel(f"By mean query time.{dots}", size=9)
    figure.suptitle(f"Speed-up over {_shorten(run.baseline)} on {where}", x=0.01, ha="left", size=13, weight="bold")
    return figure


def _draw_level(axes: Axes, run: Run, level: Record, names: list[str]) -> None:
    results = timed_results(level)
    for result in results:
        row, colour = names.index(result["setting"]), _colour(run, result)
        face = colour if run.is_optimal(result) else "white"
        axes.barh(row, result["mean_us"], height=0.68, color=face, edgecolor=colour, linewidth=1.2)
        is_best = any(item["setting"] == result["setting"] and not item["within"] for item in level["advice"])
        axes.annotate(units.duration(result["mean_us"]), (result["mean_us"], row), (4, 0), textcoords="offset points",
                      va="center", size=8.5, weight="bold" if is_best else "normal")  # fmt: skip
    axes.set_xlim(0, 1.42 * max(result["mean_us"] for result in results) or 1)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    axes.set_title(_shorten(level["name"], 26), loc="left", size=10, weight="bold")


def _levels(run: Run, levels: list[Record]) -> Figure:
    timed = {result["setting"] for level in levels for result in timed_results(level)}
    names = [name for name in run.settings if name in timed]
    columns = 2 if len(levels) == 4 else min(3, len(levels))
    rows = math.ceil(len(levels) / columns)
    figure = Figure(figsize=(WIDTH, 0.5 + rows * (0.5 + 0.7 * ROW_HEIGHT * len(names))))
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for axes, level in zip(panels, levels, strict=False):
        _draw_level(axes, run, level, names)
    for axes in panels[len(levels) :]:
        axes.set_axis_off()
    panels[0].set_yticks(range(len(names)), [_shorten(name) for name in names])
    panels[0].set_ylim(len(names) - 0.4, -0.6)
    figure.suptitle("Mean query time", x=0.01, ha="left", size=13, weight="bold")
    return figure


def _figures(run: Run) -> Iterator[tuple[str, str, Figure]]:
    if run.ranking:
        yield "ranking", "Each search's speed-up over the baseline, on a logarithmic scale.", _ranking(run)
    if levels := [level for level in run.levels if timed_results(level)]:
        about = "Each level has its own scale. Hollow bars are inadmissible searches; the fastest optimal time is bold."
        yield "levels", about, _levels(run, levels)


def _render(figure: Figure, extension: str) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format=extension, dpi=150, metadata={"Date": None} if extension == "svg" else None)
    return data.getvalue()


def draw(run: Run) -> list[Picture]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # the user's own settings might hand names to LaTeX
        matplotlib.rcParams.update(STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return [
            Picture(name, description, {extension: _render(figure, extension) for extension in ("png", "svg")})
            for name, description, figure in _figures(run)
        ]
