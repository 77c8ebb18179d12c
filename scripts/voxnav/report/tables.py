"""The report's tables."""

from collections.abc import Iterator

from ..results import result_of, timed_results
from ..units import counted, digits, duration, factor, memory, percent
from .answer import choose, with_interval
from .machine_charts import STAGES, bytes_used, median_bake
from .speed_charts import flag, footnote, rungs
from .statistics import percentiles
from .study import Level, Study, by_group, describe_rule, mean_time, pooled_times, rule_of, speedup
from .typeset import Table

TAILS = ["Median", "p95", "p99", "Worst"]
OUTCOMES = {
    "wrong": "wrong answer, so not timed",
    "timeout": "timeout",
    "out_of_memory": "out of memory",
    "unverified": "not verified",
}


def _rules(study: Study) -> Iterator[tuple[str, Level, tuple[int, str]]]:
    for level in study.levels:
        for rule in dict.fromkeys(map(rule_of, study.run.settings.values())):
            yield level.name + (f" ({describe_rule(rule)})" if describe_rule(rule) else ""), level, rule


def advice(study: Study) -> Table:
    rows = []
    for name, level, rule in _rules(study):
        if choice := choose(study, [level], rule):
            lead = with_interval(choice.lead) + flag([level], choice.runner_up or "") if choice.lead else ""
            times = level.warm[choice.setting].times
            costs = duration(times.mean()), duration(percentiles(times)["p99"])
            size = memory(sum(bytes_used(level, choice.setting)))
            setup = duration(1000 * (result_of(level.record, choice.setting) or {})["setup_ms"])
            rows.append([name, choice.setting, choice.certainty, choice.runner_up or "", lead, *costs, size, setup])
        else:
            rows.append([name, "none answered every query optimally", *[""] * 7])
    caption = (
        "The optimal search with the lowest mean time. Its lead over the next is clear if the 95% interval is wholly "
        f"over 1. Memory is the set-up's plus the largest query's.{footnote(study)}"
    )
    heads = ["Level", "Use", "How sure", "Next", "Lead", "Mean", "p99", "Memory", "Set-up"]
    return Table("Which search to use", caption, heads, rows, 4)


def near_optimal(study: Study) -> Table:
    rows = []
    allowances: dict[float, str] = {}
    for name, level, rule in _rules(study):
        items = {item["within"]: item["setting"] for item in level.record["advice"] if rule_of(item) == rule}
        allowances |= {within: f"Within {within:.0%}" for within in items if within}
        picks = [setting for within, setting in items.items() if within]
        cells = [f"{one} ({duration(mean_time([level], one))})" if one in level.warm else "none" for one in picks]
        rows.append([name, *cells] if cells else [])
    caption = "The lowest mean time among the searches whose worst path in this run was that near the optimum."
    rows = [] if all(map(study.is_optimal, study.run.settings)) else list(filter(None, rows))
    return Table("If a longer path will do", caption, ["Level", *allowances.values()], rows, len(allowances) + 1)


def problems(study: Study) -> Table:
    rows = []
    for level in study.all_levels:
        for name in study.run.settings:
            result = result_of(level.record, name)
            count = level.record["queries"]["count"]
            if result is None:
                rows.append([level.name, name, "not run; see the level's notes", ""])
            for key, outcome in OUTCOMES.items():
                if result and result.get(key):
                    rows.append([level.name, name, outcome, f"{result[key]:,} of {count:,}"])
    caption = "A search that was not timed on a level is left out of every average that includes the level."
    return Table("Timeouts and failures", caption, ["Level", "Search", "Outcome", "Queries"], rows, 3)


def speedups(study: Study) -> Table:
    groups = by_group(study.ranked)
    scopes = ({"all levels": study.ranked} if study.ranked else {}) | (groups if len(groups) > 1 else {})
    rows = []
    for scope, levels in scopes.items():
        for name in study.in_order(levels):
            mark = flag(levels, name, study.baseline)
            ratios = (speedup(levels, name, study.baseline, typical=typical) for typical in (False, True))
            gains = [with_interval(ratio) + mark for ratio in ratios]
            rows.append([scope, name, study.section(name), *gains])
    caption = f"Over {study.baseline}, as paired geometric means with 95% bootstrap intervals.{footnote(study)}"
    return Table("Speed-ups", caption, ["Levels", "Search", "Kind", "In mean time", "Typical query"], rows, 3)


def tails(study: Study) -> Table:
    rows = [
        [group, name + flag(levels, name), *map(duration, percentiles(pooled_times(levels, name)).values())]
        for group, levels in study.groups.items()
        for name in study.in_order(levels)
    ]
    caption = f"Over all of a group's queries.{footnote(study)}"
    return Table("Query times", caption, ["Levels", "Search", *TAILS], rows, 2)


def ladder(study: Study) -> Table:
    rows = [
        [group, rung.name, factor(rung.fewer), factor(rung.gain.value / rung.fewer), with_interval(rung.gain)]
        for group, levels in study.groups.items()
        for rung in rungs(study, levels)
    ]
    caption = "The gain from each single change. The speed-up is the product of the other two."
    return Table("The ladder", caption, ["Levels", "Change", "Fewer expansions", "Quicker ones", "Speed-up"], rows, 2)


def _level_row(study: Study, level: Level, name: str) -> list[str]:
    result, times = result_of(level.record, name) or {}, level.warm[name].times
    if not level.warm[name].is_answered.any():
        return [name, "no answer", *[""] * 10]
    has_baseline = study.baseline in level.warm
    excess = f"{percent(result['mean_excess'] or 0)} / {percent(result['worst_excess'] or 0)}"
    return [
        name + flag([level], name),
        factor(speedup([level], name, study.baseline).value) + flag([level], name, study.baseline)
        if has_baseline
        else "",
        *map(duration, (times.mean(), *percentiles(times).values())),
        "" if result["spread"] is None else f"{result['spread']:.1%}",
        f"{result['mean_expanded']:,.0f}",
        memory(sum(bytes_used(level, name))),
        duration(result["setup_ms"] * 1000),
        "optimal" if study.is_optimal(name) else excess,
    ]


def of_level(study: Study, level: Level) -> Table:
    names = [result["setting"] for result in timed_results(level.record)]
    rows = [_level_row(study, level, name) for name in names if name in level.warm]
    caption = (
        "Spread is the slowest repetition's time less the fastest's, as a share of the median repetition's. "
        f"Excess cost is over the optimum, for the mean path and the worst.{footnote(study)}"
    )
    heads = ["Search", "Speed-up", "Mean", *TAILS, "Spread", "Expanded", "Memory", "Set-up", "Excess cost"]
    return Table(level.name, caption, heads, rows)


def heuristics(level: Level) -> Table:
    records = level.record["heuristics"]
    rows = [[row["name"], *(digits(row[key]) for key in ("mean", "lowest", "highest"))] for row in records]
    return Table(level.name, "", ["Heuristic: estimate ÷ true cost", "Mean", "Lowest", "Highest"], rows)


def levels(study: Study) -> Table:
    tables = [of_level(study, level) for level in study.levels] or [Table("", "", [], [])]
    rows = [[table.title, *row] for table in tables for row in table.rows]
    return Table("Level by level", tables[0].caption, ["Level", *tables[0].heads], rows, 2)


def bake(study: Study) -> Table:
    rows = [
        [level.name, " × ".join(map(str, level.record["size"])),
         *(duration(1000 * median_bake(level)[f"{stage}_ms"]) for stage in ("bake", *STAGES))]
        for level in study.all_levels
        if level.record["bakes"]
    ]  # fmt: skip
    heads = ["Level", "Voxels", "Bake", *map(str.capitalize, STAGES)]
    device = study.run.record["machine"]["opencl"]["device"]
    return Table("The bake", f"The middle bake of {counted(len(rows), 'level')}, on {device}.", heads, rows)
