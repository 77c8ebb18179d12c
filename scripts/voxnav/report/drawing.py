"""Draws a chart with matplotlib, as PNG, SVG and PDF."""

import io
import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from ..plot_style import GRID_COLOUR, MUTED_COLOUR
from ..plotting import figure_settings, fix_layout, keep_text_literal
from .axis_scales import set_scale
from .chart import Chart, Mark, SeriesStyle

EXTENSIONS = ("png", "svg", "pdf")
LABEL_EMS, TITLE_EMS = 1.6, 2.2  # the heights of the x label's strip and the title's


class Style(NamedTuple):
    width: float  # inches
    min_height: float
    font: float  # points
    dpi: int
    has_title: bool  # in a paper, the caption replaces the title

    def inches(self, ems: float) -> float:
        return ems * self.font / 72


STYLES = {"paper": Style(7, 0, 8, 200, False), "slides": Style(40 / 3, 7.5, 16, 144, True)}


def _settings(style: Style) -> dict[str, Any]:
    return {
        "font.size": style.font,
        "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
        "axes.titlesize": "medium",
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.titley": 1.0,
        "axes.axisbelow": True,
        "grid.color": GRID_COLOUR,
        "grid.linewidth": style.font / 14,
        "legend.frameon": False,
        "legend.borderpad": 0,
        "legend.columnspacing": 1,
        "legend.handletextpad": 0.4,
        "legend.labelspacing": 0.4,
        "lines.linewidth": style.font / 7,
        "lines.markersize": style.font * 0.55,
        "lines.markeredgewidth": style.font / 9,
        "figure.constrained_layout.h_pad": style.inches(0.4),
        "figure.constrained_layout.w_pad": style.inches(0.6),
        "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
        "svg.fonttype": "none",
    }


def _em() -> float:
    return float(matplotlib.rcParams["font.size"])


def _shorten(name: str, most: int = 36) -> str:
    if len(name) > most:  # drop the names of these options, whose values are clear without them
        name = re.sub("/(heuristic|direction)=", "/", name)
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def _line_style(look: SeriesStyle, is_joined: bool) -> dict[str, Any]:
    face = "white" if look.is_hollow else look.colour
    style = {"color": look.colour, "marker": look.marker, "mfc": face, "ls": look.dashes if is_joined else ""}
    return style | ({"markersize": _em()} if look.marker == "|" else {})


def _grouped(marks: list[Mark], key: Callable[[Mark], Any]) -> dict[Any, list[Mark]]:
    groups = defaultdict(list)
    for mark in marks:
        groups[key(mark)].append(mark)
    return groups


def _row_indices(marks: list[Mark]) -> dict[tuple[str, str | float | None], int]:
    """Numbers the rows from the top, keyed by (section, row label). A section's heading is (section, None)."""
    rows: list[tuple[str, str | float | None]] = []
    for section, members in _grouped(marks, lambda mark: mark.section).items():
        rows += [(section, None)] * bool(section) + [(section, mark.y) for mark in members]
    return {row: place for place, row in enumerate(dict.fromkeys(rows))}


def _draw_rows(axes: Axes, chart: Chart, marks: list[Mark], is_labelled: bool) -> None:
    places = _row_indices(chart.marks)
    for row, members in _grouped(marks, lambda mark: (mark.section, mark.y)).items():
        xs = [x for mark in members for x in mark.interval or (mark.x,)]
        if chart.kind == "shares":
            widths = [100 * x / sum(xs) for x in xs]
            lefts = [sum(widths[:i]) for i in range(len(widths))]
            axes.barh(places[row], widths, 0.72, lefts, color=[mark.look.colour for mark in members])
        elif members[0].interval:
            axes.plot(xs, [places[row]] * len(xs), color=members[0].look.colour, marker="|", markersize=_em() * 0.7)
        else:
            axes.plot([min(xs), max(xs)], [places[row]] * 2, color="#c8c8c8")
        if note := "".join(mark.note for mark in members):
            axes.text(1.02, places[row], note, transform=axes.get_yaxis_transform(), va="center", size="small")
    for look, members in _grouped(marks, lambda mark: mark.look).items() if chart.kind == "rows" else ():
        # A full-size marker would hide a narrow confidence interval.
        small = {"markersize": _em() * 0.4} if members[0].interval else {}
        ys = [places[mark.section, mark.y] for mark in members]
        axes.plot([mark.x for mark in members], ys, **_line_style(look, False) | small)
    for (section, name), place in places.items():
        if name is None:
            axes.axhline(place, color=GRID_COLOUR, linewidth=_em() / 10)
        if is_labelled:
            look = {"style": "italic", "color": MUTED_COLOUR, "size": "small"} if name is None else {}
            axes.annotate(_shorten(section, 44) if name is None else _shorten(str(name)), (0, place), (-4, 0),
                          axes.get_yaxis_transform(), "offset points", ha="right", va="center", **look)  # fmt: skip
    if chart.x.unit == "factor":
        axes.axvline(1, color=MUTED_COLOUR, linewidth=_em() / 12, zorder=1)
    axes.set(yticks=[], ylim=(len(places) - 0.4, -0.6))
    axes.grid(axis="x")


def _draw_curves(axes: Axes, chart: Chart, marks: list[Mark]) -> None:
    for ordinal, members in enumerate(_grouped(marks, lambda mark: mark.series).values()):
        look = members[0].look
        style = _line_style(look, chart.kind != "points" or not look.marker)
        xs, ys = [mark.x for mark in members], [mark.y for mark in members]
        if not look.marker:  # a Pareto front: extend it to the right, so that even one point makes a line
            xs, ys = [*xs, max(mark.x for mark in marks)], [*ys, ys[-1]]
            style |= {"drawstyle": "steps-post", "zorder": 1.5}
        if chart.kind != "points":  # a few staggered markers keep the curves distinct when printed in greyscale
            style |= {"markevery": (ordinal % 10, 10) if len(members) > 12 else 1, "markersize": _em() * 0.4}
        axes.plot(xs, ys, **style)
    for mark in marks:
        if mark.note:
            axes.annotate(mark.note, (mark.x, mark.y), (4, 0), textcoords="offset points", va="center")
    axes.grid()


def _legend_columns(chart: Chart, style: Style) -> int:
    widest = max((len(_shorten(name)) for name in chart.legend), default=1)
    most = max(1, int(style.width / style.inches(0.6 * widest + 3.5)))
    return math.ceil(len(chart.legend) / math.ceil(len(chart.legend) / most)) if chart.legend else 1


def _figure(chart: Chart, style: Style) -> Figure:
    panels = _grouped(chart.marks, lambda mark: mark.panel)
    has_rows = chart.kind in ("rows", "shares")
    columns = 2 if len(panels) == 4 else min(3, len(panels))
    rows = math.ceil(len(panels) / columns)
    panel_ems = 3 + 1.3 * len(_row_indices(chart.marks)) if has_rows else 22 - 2 * columns
    legend_height = style.inches(0.6 + 1.45 * math.ceil(len(chart.legend) / _legend_columns(chart, style))) * bool(
        chart.legend
    )
    height = max(style.min_height, style.inches(rows * panel_ems + 2.5 + 2 * style.has_title) + legend_height)
    below, above = legend_height + style.inches(LABEL_EMS), style.inches(TITLE_EMS) * style.has_title
    figure = Figure((style.width, height - below - above), style.dpi)
    FigureCanvasAgg(figure)
    grid = figure.subplots(rows, columns, sharex=chart.shares_scale, squeeze=False).ravel()
    for place, (axes, (title, marks)) in enumerate(zip(grid, panels.items(), strict=False)):
        axes.tick_params(labelbottom=True, labelsize="small", labelcolor=MUTED_COLOUR)
        axes.set_title(textwrap.fill(title, (64 if has_rows else 72) // columns, break_long_words=False))
        if has_rows:
            _draw_rows(axes, chart, marks, place % columns == 0)
        else:
            _draw_curves(axes, chart, marks)
            ys = [float(mark.y) for mark in (chart.marks if chart.kind == "lines" else marks)]
            set_scale(axes, "y", chart.y, ys, 7)
            axes.set_ylabel(chart.y.label if place % columns == 0 else "")
        xs = [x for mark in (chart.marks if chart.shares_scale else marks) for x in mark.interval or (mark.x,)]
        max_ticks = {1: 10, 2: 5, 3: 4 - has_rows}[columns]
        set_scale(axes, "x", chart.x, [0, 100] if chart.kind == "shares" else xs, max_ticks)
    for axes in grid[len(panels) :]:
        axes.remove()
    keep_text_literal(figure)
    fix_layout(figure)
    _add_margins(figure, below, above)
    _add_labels(figure, chart, style, legend_height / height)
    keep_text_literal(figure)
    return figure


def _add_margins(figure: Figure, below: float, above: float) -> None:
    """Makes the figure taller by these many inches, leaving its panels as they were laid out."""
    inner = figure.get_figheight()
    height = below + inner + above
    for axes in figure.axes:
        box = axes.get_position()
        axes.set_position((box.x0, (below + box.y0 * inner) / height, box.width, box.height * inner / height))
    figure.set_figheight(height)


def _add_labels(figure: Figure, chart: Chart, style: Style, legend_share: float) -> None:
    """Adds the title, the x label and the legend, in the margins."""
    label_share = style.inches(LABEL_EMS) / figure.get_figheight()
    title_share = style.inches(TITLE_EMS) / figure.get_figheight() * style.has_title
    figure.text(
        0.5, legend_share + label_share / 1.6, _shorten(chart.x.label, 70), color=MUTED_COLOUR, ha="center", va="center"
    )
    if style.has_title:
        figure.text(0.01, 1 - title_share / 2, _shorten(chart.title, 60), size="x-large", weight="bold", va="center")
    if chart.legend:
        is_joined = chart.kind == "lines"
        handles = [Line2D([], [], **_line_style(look, is_joined or not look.marker)) for look in chart.legend.values()]
        legend = figure.legend(handles, ["-"] * len(handles), loc="lower center", ncol=_legend_columns(chart, style))
        for text, name in zip(legend.get_texts(), chart.legend, strict=True):
            # Set afterwards, because matplotlib omits labels that start with an underscore.
            text.set_text(_shorten(name))


def _compact(svg: bytes) -> bytes:
    """Shrinks an SVG file by cutting coordinates to two decimals. Text between the tags is left unchanged."""
    svg = re.sub(rb"<[^>]*>", lambda tag: re.sub(rb"(?<=\.\d\d)\d+| (?=\n)", b"", tag[0]), svg)
    return re.sub(rb"\n +<", b"\n<", re.sub(rb'<g id="[^"]*">', b"<g>", svg))


def _files(figure: Figure, style: Style) -> dict[str, bytes]:
    files = {extension: io.BytesIO() for extension in EXTENSIONS}
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba())).convert("RGB")
    # A palette makes the PNG file a third of the size.
    picture.quantize(method=Image.MAXCOVERAGE).save(files["png"], "png", dpi=(style.dpi, style.dpi))
    figure.savefig(files["svg"], format="svg", metadata={"Date": None})
    figure.savefig(files["pdf"], format="pdf", metadata={"CreationDate": None})
    return {name: file.getvalue() for name, file in files.items()} | {"svg": _compact(files["svg"].getvalue())}


def draw(chart: Chart, style_name: str) -> dict[str, bytes]:
    """Returns the chart's files, keyed by file extension. The same chart always gives the same bytes."""
    style = STYLES[style_name]
    with figure_settings(_settings(style)):
        return _files(_figure(chart, style), style)
