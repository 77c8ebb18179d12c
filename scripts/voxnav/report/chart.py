"""A figure as plain data. Its picture and its CSV are both made from this, so they cannot disagree."""

import csv
import io
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..figures import FAINT, OUTSIDERS, PALETTE
from .study import Study

MARKERS = "osD^vP<X>d*"
DASHES = ("-", "--", ":", "-.")


class NoData(Exception):
    """The run lacks a figure's data. The message says how to get it."""


class Look(NamedTuple):
    colour: str = FAINT
    marker: str = "o"
    dashes: str = "-"
    is_hollow: bool = False


class Axis(NamedTuple):
    column: str  # in the CSV
    label: str = ""
    unit: Literal["", "time", "factor", "bytes", "percent"] = ""  # times are in microseconds
    is_log: bool = True


class Mark(NamedTuple):
    panel: str
    series: str
    x: float
    y: float | str  # text names a row
    look: Look
    interval: tuple[float, float] | None = None  # of x
    section: str = ""  # of its row
    note: str = ""  # written to the right of its row


@dataclass
class Chart:
    title: str
    caption: str
    kind: Literal["rows", "shares", "lines", "points"]
    x: Axis
    y: Axis
    marks: list[Mark]
    key: dict[str, Look] = field(default_factory=dict)
    shares_scale: bool = True  # whether the panels have one range of x
    section_column: str = "section"

    def as_csv(self) -> str:
        columns: dict[str, list[str | float]] = {
            "panel": [mark.panel for mark in self.marks],
            self.section_column: [mark.section for mark in self.marks],
            "series": [mark.series for mark in self.marks],
            self.y.column: [mark.y for mark in self.marks],
            self.x.column: [mark.x for mark in self.marks],
            "low": [mark.interval[0] if mark.interval else "" for mark in self.marks],
            "high": [mark.interval[1] if mark.interval else "" for mark in self.marks],
            "note": [mark.note for mark in self.marks],
        }
        used = {name: map(_field, values) for name, values in columns.items() if any(v != "" for v in values)}
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([list(used), *zip(*used.values(), strict=True)])
        return text.getvalue()


def _field(value: str | float) -> str:
    """A spreadsheet must not take a name for a formula."""
    if isinstance(value, str):
        return "'" + value if value.startswith(tuple("=+-@'\t")) else value
    return f"{value:.6g}"


def look_of(study: Study, setting: str) -> Look:
    """A variant has one colour in every figure and every run. Its settings differ in marker and dashes."""
    settings, own = study.run.settings, study.run.record["variants"]
    variant = settings[setting]["variant"]
    place = list(dict.fromkeys([*own, *(record["variant"] for record in settings.values())])).index(variant)
    colour = PALETTE[place % len(PALETTE)] if variant in own else OUTSIDERS[(place - len(own)) % len(OUTSIDERS)]
    siblings = dict.fromkeys(study.undirected(name) for name in settings if settings[name]["variant"] == variant)
    turn = list(siblings).index(study.undirected(setting))
    marker, dashes = MARKERS[(place + 3 * turn) % len(MARKERS)], DASHES[turn % len(DASHES)]
    return Look(colour, marker, dashes, not study.is_optimal(setting))


def key_of(marks: list[Mark]) -> dict[str, Look]:
    return {mark.series: mark.look for mark in marks}
