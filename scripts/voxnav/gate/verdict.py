"""Every rule of the gate, applied to two runs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from ..report.samples import LIMITS
from ..results import BadResults
from ..units import counted, duration
from .runs import COUNTERS, Benchmark, Measured, Name
from .timing import Change, holm, paired_change, plain_change, repetitions_of

COST_TOLERANCE = 1e-6
NOTABLE_DRIFT, NOTABLE_UNREST = 1.05, 0.03


class Rules(NamedTuple):
    threshold: float | None = None  # None: the usual one
    alpha: float = 0.05
    allows_missing: bool = False


class Finding(NamedTuple):
    fails: bool
    benchmark: str
    text: str


class Timing(NamedTuple):
    name: Name
    old_us: float
    new_us: float
    change: Change  # with its p corrected
    verdict: str


@dataclass
class Verdict:
    old: Measured
    new: Measured
    is_paired: bool
    threshold: float | None
    alpha: float
    findings: list[Finding] = field(default_factory=list)
    timings: list[Timing] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fails]


def _some(queries: set[int]) -> str:
    return f"query {min(queries)}" + (f" and {len(queries) - 1:,} more" if len(queries) > 1 else "")


def _wrong_answers(run: Measured) -> list[Finding]:
    wrong = {name: benchmark.wrong for name, benchmark in run.benchmarks.items() if benchmark.wrong}
    findings = [Finding(True, str(name), f"wrong answer to {_some(queries)}") for name, queries in wrong.items()]
    failures = run.failures or ["the run failed"] * (run.record["state"] == "failed")
    return findings + [Finding(True, "the new run", failure) for failure in failures]


def data_difference(old: Measured, new: Measured) -> str | None:
    for level in filter(new.data.__contains__, old.data):
        for what, value in old.data[level].items():
            if new.data[level][what] != value:
                return f"they differ in the {what} of {level}"
    return None if old.benchmarks.keys() & new.benchmarks.keys() else "they have no benchmark in common"


def shared_queries(old: Benchmark, new: Benchmark) -> list[int]:
    return sorted(old.counters.keys() & new.counters.keys())


def _outcomes(old: Benchmark, new: Benchmark, limit_us: float) -> Iterator[tuple[bool, str]]:
    """A query that took over half the time limit before may meet it by chance, so that does not fail."""
    lost = {query for query in old.counters if new.statuses.get(query) in LIMITS}
    near = {
        query
        for query in lost
        if new.statuses[query] == "timeout" and 2 * median(times[query][0] for times in old.times.values()) > limit_us
    }
    if lost - near:
        yield True, f"a time or memory limit now stops {_some(lost - near)}"
    if near:
        yield False, f"the time limit now stops {_some(near)}, which had been near it"
    if gained := {query for query in new.counters if old.statuses.get(query) in LIMITS}:
        yield False, f"no limit now stops {_some(gained)}"
    if changed := {query for query in shared_queries(old, new) if old.statuses[query] != new.statuses[query]}:
        yield True, f"the status changed for {_some(changed)}"
    if new.unverified:
        yield False, f"nothing could verify {_some(new.unverified)}"


def _counters(old: Benchmark, new: Benchmark) -> Iterator[tuple[bool, str]]:
    queries = shared_queries(old, new)
    for counter in COUNTERS:
        known = [query for query in queries if counter in old.counters[query] and counter in new.counters[query]]
        before, after = old.total(counter, known), new.total(counter, known)
        if before != after:
            share = f" ({after / before - 1:+.2%})" if before else ""
            yield (
                after > before,
                f"{counter} {'rose' if after > before else 'fell'} from {before:,} to {after:,}{share}",
            )
        elif moved := {query for query in known if old.counters[query][counter] != new.counters[query][counter]}:
            yield False, f"{counter} has the same total, but changed for {_some(moved)}"
    found = old.costs.keys() & new.costs.keys()
    was, now = (math.fsum(benchmark.costs[query] for query in found) for benchmark in (old, new))
    if not math.isclose(was, now, rel_tol=COST_TOLERANCE):
        yield now > was, f"the paths' cost {'rose' if now > was else 'fell'} from {was:.9g} to {now:.9g}"


def _compare_work(verdict: Verdict, rules: Rules) -> None:
    old, new = verdict.old.benchmarks, verdict.new.benchmarks
    limit_us = 1e6 * (verdict.new.record["options"].get("time_limit_s") or math.inf)
    for name in old | new:
        if name not in new:
            found = [(not rules.allows_missing, "missing from the new run")]
        elif name not in old:
            found = [(False, "new, so not compared")]
        elif old[name].wrong:
            found = [(False, "wrong in the old run, so not compared")]
        elif name.cache == "warm":  # cold caches do the same work
            found = [*_outcomes(old[name], new[name], limit_us), *_counters(old[name], new[name])]
        else:
            found = []
        verdict.findings += [Finding(fails, str(name), text) for fails, text in found]


def _judge(verdict: Verdict, change: Change) -> str:
    if verdict.old.machine != verdict.new.machine or math.isnan(change.p):
        return "not judged"
    if not change.is_large(verdict.threshold):
        return "no change"
    return "unsure" if change.p >= verdict.alpha else "slower" if change.ratio > 1 else "faster"


def compare_times(verdict: Verdict) -> None:
    old, new = verdict.old, verdict.new
    timings = []
    for name in filter(new.benchmarks.__contains__, old.benchmarks):
        if not (queries := shared_queries(old.benchmarks[name], new.benchmarks[name])):
            continue
        before, after = (repetitions_of(run.benchmarks[name], queries) for run in (old, new))
        if verdict.is_paired and len(before.times) == len(after.times):
            change = paired_change(before, after)
        else:  # a compiler that slows the searches slows the probe too, and must not be excused
            change = plain_change(before, after, trusts_probe=old.toolchain == new.toolchain)
        timings.append(Timing(name, before.microseconds, after.microseconds, change, ""))
    for timing, p in zip(timings, holm([timing.change.p for timing in timings]), strict=True):
        change = timing.change._replace(p=p)
        verdict.timings.append(timing._replace(change=change, verdict=_judge(verdict, change)))


def _warnings(verdict: Verdict) -> Iterator[str]:
    old, new = verdict.old, verdict.new
    if old.machine != new.machine:
        facts = "; ".join(
            f"{key}: {was} and {new.machine[key]}" for key, was in old.machine.items() if was != new.machine[key]
        )
        yield f"The runs are from DIFFERENT MACHINES ({facts}), so times are not judged."
        return
    if old.toolchain != new.toolchain:
        yield "The builds have different compilers or flags."
    if any(math.isnan(timing.change.p) for timing in verdict.timings):
        yield "Times are not judged with a single repetition; pass --repetitions 10 to bench."
    drifts = [timing.change.drift for timing in verdict.timings]
    if drifts and not 1 / NOTABLE_DRIFT < (drift := median(drifts)) < NOTABLE_DRIFT:
        yield (
            f"The machine's own speed changed: fixed work took {drift - 1:+.0%} in the new run. A change the same way "
            "is excused up to twice that, which may hide a real one; --interleave avoids this."
        )
    unrest = max((timing.change.unrest for timing in verdict.timings), default=0)
    if verdict.threshold is None and unrest > NOTABLE_UNREST:
        yield f"The machine's speed varied within a run, which raised the threshold by up to {unrest * 100:.0f} points."
    if unsure := sum(timing.verdict == "unsure" and timing.change.ratio > 1 for timing in verdict.timings):
        yield f"{counted(unsure, 'benchmark')} looked slower, but not significantly; more repetitions would tell."


def compare(old: Measured, new: Measured, rules: Rules, is_paired: bool = False) -> Verdict:
    verdict = Verdict(old, new, is_paired, rules.threshold, rules.alpha, _wrong_answers(new))
    if difference := data_difference(old, new):
        if not verdict.findings:
            raise BadResults(f"{old.folder} and {new.folder} cannot be compared: {difference}")
        verdict.warnings.append(f"The runs cannot be compared: {difference}.")
        return verdict
    _compare_work(verdict, rules)
    compare_times(verdict)
    for name, old_us, new_us, change, word in verdict.timings:
        if word == "slower":
            text = f"slower by {change.ratio - 1:.1%}, from {duration(old_us)} to {duration(new_us)}"
            verdict.findings.append(Finding(True, str(name), text))
    verdict.warnings += _warnings(verdict)
    return verdict
