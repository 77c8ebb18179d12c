"""Figures of time against something else."""

import itertools
from collections.abc import Iterator

import numpy as np

from ..results import result_of
from .chart import Axis, Chart, Look, Mark, NoData, key_of, look_of
from .samples import Floats
from .speed_charts import flag, footnote, panel_of
from .study import Level, Study, common_settings, mean_time

MOST_CURVES = 12
MOST_POINTS = 40  # on a curve, whatever the number of queries
LENGTH_BINS = 8
FRONT = "Pareto front"
MEAN_TIME = Axis("mean_us", "Mean query time", "time")


def _panels(study: Study) -> Iterator[tuple[str, list[Level], list[str]]]:
    """Each panel's title, levels and settings: the optimal ones, or the quickest of them if there are too many."""
    for group, levels in study.groups.items():
        names = study.rivals(common_settings(levels))
        names = [name for name in names if study.is_optimal(name)] or names
        for panel in dict.fromkeys(panel_of(study, group, name) for name in names):
            members = [name for name in names if panel_of(study, group, name) == panel]
            quickest = sorted(members, key=lambda name: mean_time(levels, name))[:MOST_CURVES]
            yield panel, levels, [name for name in members if name in quickest]


def _curve(study: Study, panel: str, name: str, xs: Floats, ys: Floats) -> list[Mark]:
    series, look = study.undirected(name), look_of(study, name)
    return [Mark(panel, series, float(x), float(y), look) for x, y in zip(xs, ys, strict=True)]


def _answer_times(levels: list[Level], name: str) -> Floats:
    """Infinite where a query met a limit."""
    return np.concatenate([np.where(level.warm[name].is_answered, level.warm[name].times, np.inf) for level in levels])


def _ranks(count: int) -> list[int]:
    """Evenly spread, and closer near the end, where the curves climb."""
    if count <= MOST_POINTS:
        return list(range(count))
    even, tail = np.linspace(0, count - 1, MOST_POINTS * 3 // 4), count - np.geomspace(1, count, MOST_POINTS // 4)
    return sorted({round(rank) for rank in (*even, *tail)})


def _which(study: Study) -> str:
    is_cut = len({study.undirected(name) for name in study.run.settings if study.is_optimal(name)}) > MOST_CURVES
    return f" A panel has at most the {MOST_CURVES} quickest searches." if is_cut else ""


def cactus(study: Study) -> Chart:
    marks = []
    for panel, levels, names in _panels(study):
        for name in names:
            times = np.sort(_answer_times(levels, name))
            ranks = np.array(_ranks(int(np.isfinite(times).sum())), int)
            marks += _curve(study, panel, name, ranks + 1.0, times[ranks])
    caption = (
        "How many queries a search answers within a given time each. Lower is better, and a curve ends early if "
        f"queries met a limit.{_which(study)}"
    )
    x, y = Axis("queries", "Queries answered", is_log=False), Axis("us", "Time allowed for each query", "time")
    return Chart("Cactus plot", caption, "lines", x, y, marks, key_of(marks), shares_scale=False)


def profile(study: Study) -> Chart:
    marks = []
    for panel, levels, names in _panels(study):
        times = np.array([_answer_times(levels, name) for name in names])
        best = times.min(axis=0)
        ratios = np.sort(times / np.where(np.isfinite(best), best, 1))
        widest = ratios[np.isfinite(ratios)].max(initial=1.1)
        factors = np.geomspace(1, widest, MOST_POINTS)
        for name, row in zip(names, ratios, strict=True) if len(names) > 1 else ():
            shares = np.searchsorted(row, factors * (1 + 1e-9), side="right") / len(row)
            marks += _curve(study, panel, name, factors, 100 * shares)
    if not marks:
        raise NoData("bench with two or more --variants")
    caption = (
        "The share of queries that a search answers within a factor of that query's quickest time in the panel. Higher "
        f"is better, and a curve stays under 100% if queries met a limit.{_which(study)}"
    )
    x, y = (
        Axis("factor", "Factor over the quickest search's time", "factor"),
        Axis("percent", "Queries within the factor", "percent", False),
    )
    return Chart("Performance profile", caption, "lines", x, y, marks, key_of(marks), shares_scale=False)


def length(study: Study) -> Chart:
    marks = []
    for panel, levels, names in _panels(study):
        costs = [level.warm[names[0]].measures["oracle_cost"] / level.record["voxel_size"] for level in levels]
        lengths = np.concatenate(costs)
        paths = np.flatnonzero(lengths > 0)
        if len(paths):
            bins = np.array_split(paths[np.argsort(lengths[paths])], min(LENGTH_BINS, -(-len(paths) // 5)))
            for name in names:
                times = _answer_times(levels, name)
                xs, ys = (np.array([np.median(values[part]) for part in bins]) for values in (lengths, times))
                marks += _curve(study, panel, name, xs[np.isfinite(ys)], ys[np.isfinite(ys)])
    if not marks:
        raise NoData("no query has a path; bench with --generate-queries")
    caption = (
        f"Queries are put by length into up to {LENGTH_BINS} bins of equal count, and a point is a bin's median length "
        f"and time. It is missing if half of the bin met a limit.{_which(study)}"
    )
    x, y = Axis("voxels", "Optimal path's length (voxels)"), Axis("median_us", "Median query time", "time")
    return Chart("Time against path length", caption, "lines", x, y, marks, key_of(marks), shares_scale=False)


def size(study: Study) -> Chart:
    if len({level.record["passable"] for level in study.levels}) < 2:
        raise NoData("bench two or more levels of different sizes")
    marks = []
    for _, levels, names in _panels(study):
        for name, level in itertools.product(names, levels):
            place = level.record["passable"], mean_time([level], name)
            panel, look, note = panel_of(study, "", name), look_of(study, name), flag([level], name)
            marks.append(Mark(panel, study.undirected(name), *place, look, section=level.name, note=note))
    caption = f"A point for each search and level. Levels differ in more than size.{_which(study)}{footnote(study)}"
    x = Axis("passable", "Passable voxels")
    title, key = "Time against level size", key_of(marks)
    return Chart(title, caption, "points", x, MEAN_TIME, marks, key, shares_scale=False, section_column="level")


def pareto_front(marks: list[Mark]) -> list[Mark]:
    """Those that nothing beats in both excess and time."""
    front: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.x, mark.y)):
        if not front or float(mark.y) < float(front[-1].y):
            front.append(mark)
    return front


def pareto(study: Study) -> Chart:
    if all(map(study.is_optimal, study.run.settings)):
        raise NoData("bench with --weights 1,1.05,1.2")
    marks = []
    for group, levels in study.groups.items():
        panels: dict[str, list[Mark]] = {}
        for name in study.rivals(common_settings(levels)):
            results = [result_of(level.record, name) or {} for level in levels]
            excess = 100 * float(np.mean([result["mean_excess"] or 0 for result in results]))
            panel, time, look = panel_of(study, group, name), mean_time(levels, name), look_of(study, name)
            mark = Mark(panel, study.undirected(name), excess, time, look, note=flag(levels, name))
            panels.setdefault(panel, []).append(mark._replace(x=0) if study.is_optimal(name) else mark)
        for points in panels.values():
            front = pareto_front([mark for mark in points if not mark.note])
            marks += points + [mark._replace(series=FRONT, section=mark.series, look=Look(marker="")) for mark in front]
    caption = (
        "Over a group's levels: the geometric mean of the mean times, and the mean of the excess costs. Hollow markers "
        f"are inadmissible searches. Nothing beats a search on the front in both.{footnote(study)}"
    )
    x = Axis("excess_percent", "Mean excess path cost", "percent", is_log=False)
    title, key = "Time against path cost", key_of(marks)
    return Chart(title, caption, "points", x, MEAN_TIME, marks, key, shares_scale=False, section_column="front_search")
