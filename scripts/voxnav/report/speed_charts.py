"""Figures that rank the searches."""

from collections.abc import Iterator
from typing import NamedTuple

from ..units import duration, factor
from .chart import Axis, Chart, Look, Mark, NoData, key_of, look_of
from .statistics import Ratio, geometric_mean, percentiles
from .study import Level, Study, by_group, mean_time, pooled_times, speedup, unanswered

SETTING = Axis("setting")
STOPPED = "†"
STOPPED_MEANS = (
    f" {STOPPED} Not a measurement, as some queries met a limit: a timeout counts at the time limit, and a query that "
    "ran out of memory at its level's slowest time."
)
# Each differs in one thing from the variant that it is paired with.
RUNGS = {
    "hole-heap": "swap-heap",
    "lazy-heap": "hole-heap",
    "bucket": "lazy-heap",
    "simd": "bucket",
    "canonical": "simd",
    "jps": "canonical",
    "corridor": "canonical",
}


def flag(levels: list[Level], *settings: str) -> str:
    return STOPPED if unanswered(levels, *settings) else ""


def footnote(study: Study) -> str:
    return STOPPED_MEANS if any(sample.stops for level in study.levels for sample in level.warm.values()) else ""


def _speedup_marks(study: Study, levels: list[Level], panel: str, *, typical: bool = False) -> Iterator[Mark]:
    for name in study.in_order(levels):
        ratio = speedup(levels, name, study.baseline, typical=typical)
        note = factor(ratio.value) + flag(levels, name, study.baseline)
        yield Mark(panel, "", ratio.value, name, look_of(study, name), ratio[1:], study.section(name), note)


def _speedup_chart(study: Study, title: str, caption: str, marks: list[Mark]) -> Chart:
    x = Axis("speedup", f"Speed-up over {study.baseline}", "factor")
    return Chart(title, f"{caption} Bars are 95% bootstrap intervals.{footnote(study)}", "rows", x, SETTING, marks)


def ranking(study: Study) -> Chart:
    if not study.ranked:
        raise NoData("the baseline was not timed; report with another --baseline")
    marks = [
        *_speedup_marks(study, study.ranked, "Mean time"),
        *_speedup_marks(study, study.ranked, "Typical query", typical=True),
    ]
    caption = (
        "Left: the ratio of mean times, which the long queries decide. Right: the geometric mean of each query's own "
        "ratio. Both are combined over levels by geometric mean."
    )
    return _speedup_chart(study, f"Speed-up over {study.baseline}", caption, marks)


def groups(study: Study) -> Chart:
    found = by_group(study.ranked)
    if len(found) < 2:
        raise NoData("it needs levels of two groups, such as Warframe's Simple and A1")
    marks = [mark for group, levels in found.items() for mark in _speedup_marks(study, levels, group)]
    return _speedup_chart(study, "Speed-up in each group of levels", "In mean time, over each group alone.", marks)


def directions(study: Study) -> Chart:
    names = study.in_order(study.ranked)
    if len({study.undirected(name) for name in names}) == len(names):
        raise NoData("bench with --directions forward,reverse,race")
    marks = [
        mark._replace(panel=study.direction(str(mark.y)), y=study.undirected(str(mark.y)), section="")
        for mark in _speedup_marks(study, study.ranked, "")
    ]
    return _speedup_chart(study, "Speed-up in each direction of search", "In mean time, with one baseline.", marks)


def levels(study: Study) -> Chart:
    marks = []
    for level in study.levels:
        names = study.rivals(level.warm)
        names = [name for name in names if study.is_optimal(name)] or names
        for name in names:
            row = level.name + flag([level], *names)
            section = study.title(level.group)
            time, look = mean_time([level], name), look_of(study, name)
            marks.append(Mark(panel_of(study, "", name), study.undirected(name), time, row, look, section=section))
    caption = f"Each optimal search's mean query time on each level.{footnote(study)}"
    x = Axis("mean_us", "Mean query time", "time")
    return Chart("Time on each level", caption, "rows", x, Axis("level"), marks, key_of(marks))


def panel_of(study: Study, group: str, setting: str) -> str:
    """Names the group if there are several, and the direction if the run varied it."""
    is_varied = len({record["direction"] for record in study.run.settings.values()}) > 1
    parts = study.title(group), study.direction(setting) if is_varied else ""
    return ", ".join(filter(None, parts))


def tails(study: Study) -> Chart:
    key = {"median": Look(), "p95": Look(marker="s"), "p99": Look(marker="D"), "worst": Look(marker="|")}
    marks = []
    for group, members in study.groups.items():
        for name in study.in_order(members):
            for statistic, time in percentiles(pooled_times(members, name)).items():
                look = look_of(study, name)._replace(marker=key[statistic].marker)
                note = duration(time) + flag(members, name) if statistic == "worst" else ""
                panel = study.title(group)
                marks.append(Mark(panel, statistic, time, name, look, None, study.section(name), note))
    caption = f"Over all of a group's queries. The number is the worst time.{footnote(study)}"
    return Chart(
        "Median, p95, p99 and worst time",
        caption,
        "rows",
        Axis("us", "Query time", "time"),
        SETTING,
        marks,
        key,
        shares_scale=False,
    )


class Rung(NamedTuple):
    name: str
    setting: str
    gain: Ratio  # in mean time
    fewer: float  # by what factor the expansions fell


def _mean_expanded(members: list[Level], setting: str) -> float:
    return geometric_mean(max(level.warm[setting].measures["expanded"].mean(), 1) for level in members)


def rungs(study: Study, members: list[Level]) -> Iterator[Rung]:
    """Over the levels where both searches answered every query."""
    for name, record in study.run.settings.items():
        if record["variant"] in RUNGS and study.is_optimal(name):
            below = RUNGS[record["variant"]] + name.removeprefix(record["variant"])
            both = [one for one in members if {name, below} <= one.warm.keys() and not unanswered([one], name, below)]
            if both:
                fewer = _mean_expanded(both, below) / _mean_expanded(both, name)
                part = f" ({len(both)} of {len(members)} levels)" if len(both) < len(members) else ""
                yield Rung(f"{RUNGS[record['variant']]} → {name}{part}", name, speedup(both, name, below), fewer)


def ladder(study: Study) -> Chart:
    marks = []
    for group, members in study.groups.items():
        for rung in rungs(study, members):
            section, gain = study.title(group), rung.gain
            for panel, value, interval in (
                ("Fewer expansions", rung.fewer, None),
                ("× quicker expansions", gain.value / rung.fewer, None),
                ("= speed-up", gain.value, gain[1:]),
            ):
                look, note = look_of(study, rung.setting), factor(value)
                marks.append(Mark(panel, "", value, rung.name, look, interval, section, note))
    if not marks:
        raise NoData("bench with neighbouring --variants, such as lazy-heap,bucket,simd")
    caption = (
        "Each row is one change. Its speed-up in mean time is the product of its gains in the number of expansions and "
        "in the time for each, on the levels where neither search met a limit. Bars are 95% bootstrap intervals."
    )
    x = Axis("gain", "Gain from the change (over 1× is better)", "factor")
    return Chart("What each single change bought", caption, "rows", x, Axis("change"), marks)
