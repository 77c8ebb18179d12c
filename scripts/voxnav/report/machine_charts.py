"""Figures of what the searches and the bake ask of the machine."""

import csv
import statistics
from collections import defaultdict

import numpy as np

from .. import units
from ..results import BadResults, Record, result_of
from .chart import MARKERS, Axis, Chart, Look, Mark, NoData, key_of, look_of
from .samples import HARDWARE
from .speed_charts import SETTING, STOPPED, flag, footnote
from .statistics import geometric_mean
from .study import Level, Study

STAGES = ("buffers", "upload", "kernels", "download")
# Paul Tol's "vibrant" scheme, so that nothing of the bake has a variant's colour.
BAKE_COLOURS = ("#EE7733", "#33BBEE", "#0077BB", "#CC3311", "#009988", "#BBBBBB")
PEERS_FILE = "bake-peers.csv"


def bytes_used(level: Level, setting: str) -> tuple[int, int]:
    """By the set-up, and by the largest query that was answered."""
    result = result_of(level.record, setting) or {}
    return result["setup_bytes"] or 0, result["peak_bytes"] or 0


def memory(study: Study) -> Chart:
    key = {"set-up": Look(marker="|"), "set-up and largest query": Look()}
    marks = []
    for group, levels in study.groups.items():
        for name in study.in_order(levels):
            uses = [bytes_used(level, name) for level in levels]
            setup, total = max(use[0] for use in uses), max(map(sum, uses))
            notes = "", units.memory(total) + flag(levels, name)
            for series, value, note in zip(key, (setup, total), notes, strict=True):
                look = look_of(study, name)._replace(marker=key[series].marker)
                if value:  # a plug-in need not report any
                    panel = study.title(group)
                    marks.append(Mark(panel, series, value, name, look, None, study.section(name), note))
    caption = "The most on any level of the group. The level itself is not counted."
    caption += f" {STOPPED} Only of the queries that met no limit." if footnote(study) else ""
    return Chart("Memory", caption, "rows", Axis("bytes", "Memory", "bytes"), SETTING, marks, key, shares_scale=False)


def _warm_and_cold(level: Level, name: str) -> tuple[float, float]:
    """Mean times over the queries that were timed both ways."""
    warm, cold = level.warm[name], level.cold[name]
    _, in_warm, in_cold = np.intersect1d(warm.queries, cold.queries, return_indices=True)
    return warm.times[in_warm].mean(), cold.times[in_cold].mean()


def caches(study: Study) -> Chart:
    key = {"warm": Look(), "cold": Look(marker="X")}
    marks = []
    for group, levels in study.groups.items():
        for name in study.in_order(levels):
            if all(name in level.cold for level in levels):
                warm, cold = map(geometric_mean, zip(*(_warm_and_cold(level, name) for level in levels), strict=True))
                for series, time, note in ("warm", warm, ""), ("cold", cold, units.factor(cold / warm)):
                    look = look_of(study, name)._replace(marker=key[series].marker)
                    panel, note = study.title(group), note and note + flag(levels, name)
                    marks.append(Mark(panel, series, time, name, look, None, study.section(name), note))
    if not marks:
        raise NoData("bench with --cold")
    caption = (
        "A game's query runs after a frame of other work, with cold caches. The number is the cold time over the warm, "
        f"as a geometric mean over levels.{footnote(study)}"
    )
    x = Axis("mean_us", "Mean query time", "time")
    return Chart("Cold caches beside warm ones", caption, "rows", x, SETTING, marks, key, shares_scale=False)


def hardware(study: Study) -> Chart:
    marks = []
    for counter in HARDWARE:
        for group, levels in study.groups.items():
            for name in study.in_order(levels):
                samples = [level.warm[name].measures for level in levels]
                events, expanded = (np.concatenate([one[key] for one in samples]) for key in (counter, "expanded"))
                is_known = ~np.isnan(events + expanded)
                if study.is_optimal(name) and expanded[is_known].sum():
                    rate = float(events[is_known].sum() / expanded[is_known].sum())
                    panel, section = counter.replace("_", " "), study.title(group)
                    marks.append(Mark(panel, "", rate, name, look_of(study, name), None, section, units.digits(rate)))
    if not marks:
        raise NoData("this run has none; bench records them on a machine that lets a program read them")
    caption = "Totals over a group's queries with warm caches, divided by the voxels expanded."
    x = Axis("per_expansion", "Events for each expansion", is_log=False)
    return Chart("Hardware counters", caption, "rows", x, SETTING, marks, shares_scale=False)


def median_bake(level: Level) -> Record:
    bakes: list[Record] = sorted(level.record["bakes"], key=lambda bake: bake["bake_ms"])
    return bakes[(len(bakes) - 1) // 2]


def bake(study: Study) -> Chart:
    marks = []
    for level in study.all_levels:
        times = median_bake(level) if level.record["bakes"] else None
        for stage, colour in zip(STAGES, BAKE_COLOURS, strict=False):
            if times and any(times[f"{one}_ms"] for one in STAGES):
                note = units.duration(1000 * times["bake_ms"]) if stage == STAGES[-1] else ""
                marks.append(Mark("", stage, 1000 * times[f"{stage}_ms"], level.name, Look(colour, "s"), note=note))
    if not marks:
        raise NoData("no level needed baking; bench one that is not a .vnav")
    device = study.run.record["machine"]["opencl"]
    caption = (
        f"The middle one of each level's bakes, and its whole time, on {device['device']} (a {device['type'].upper()} "
        "device). Compiling is not counted. For a point, the bake only inverts the solid bits."
    )
    x = Axis("us", "Share of the stages' time", "percent", is_log=False)
    return Chart("The bake's stages", caption, "shares", x, Axis("level"), marks, key_of(marks))


def bake_peers(study: Study) -> Chart:
    path = study.folder / PEERS_FILE
    if not path.exists():
        raise NoData(f"run `make bake-peers`, and copy build/{PEERS_FILE} into the result folder")
    times, devices = defaultdict(list), {}
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = csv.DictReader(file)
        try:
            for row in rows:
                times[row["level"], row["method"]].append(1000 * float(row["ms"]))
                devices[row["method"]] = row["device"]
        except (KeyError, TypeError, ValueError, csv.Error):
            raise BadResults(f"{path}:{rows.line_num}: expected level, method, device and ms") from None
    looks = {
        method: Look(BAKE_COLOURS[i % len(BAKE_COLOURS)], MARKERS[i % len(MARKERS)]) for i, method in enumerate(devices)
    }
    marks = [Mark("", way, statistics.median(us), level, looks[way]) for (level, way), us in times.items()]
    where = "; ".join(f"{method} on {device}" for method, device in devices.items())
    caption = f"Median times from {PEERS_FILE}, measured apart from this run: {where}."
    x = Axis("median_us", "Time", "time")
    return Chart("The bake and its peers", caption, "rows", x, Axis("level"), marks, looks)
