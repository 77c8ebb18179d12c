"""A folder of runs as a series for each benchmark, with its steps."""

import math
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ..gate.runs import Measured, Name, read_measured
from ..gate.timing import Repetitions, plain_change, repetitions_of
from ..results import BadResults, Record

ALPHA = 0.01  # stricter than the gate, as a history holds many comparisons
WINDOW = 3  # runs on each side of a step


class Point(NamedTuple):
    place: int  # of its run
    repetitions: Repetitions
    expanded: float  # in the mean query
    conditions: object  # points are comparable only if these are equal
    toolchain: object


class Step(NamedTuple):
    place: int
    measure: str  # "time" or "expanded"
    ratio: float


class History(NamedTuple):
    labels: list[str]  # of the runs, in order
    series: dict[Name, list[Point]]
    wrong: dict[Name, list[int]]  # the places where it gave a wrong answer
    latest: Measured


def _ancestry(commits: set[str]) -> dict[str, int]:
    """Each commit's place, if the git repository here knows them all; or else nothing."""
    words = ["git", "rev-list", "--topo-order", "--reverse", "--end-of-options", *sorted(commits), "--"]
    try:
        listed = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()
    except (OSError, subprocess.CalledProcessError):
        return {}
    return {commit: place for place, commit in enumerate(listed)}


def _read_runs(folder: Path) -> list[Measured]:
    if (folder / "run.json").exists():
        return [read_measured(folder)]
    runs = []
    for child in sorted(folder.iterdir()):
        if (child / "run.json").exists() or (child / "unfinished").exists():
            try:
                runs.append(read_measured(child))
            except (BadResults, OSError) as error:
                print(f"voxnav: left out: {error}", file=sys.stderr)
    if not runs:
        raise BadResults(f"{folder}: there are no runs in it; `voxnav bench -o {folder}/NAME` adds one")
    commits = [str(run.record["build"]["commit"]) for run in runs]
    places = _ancestry(set(commits))
    return sorted(runs, key=lambda run: (places.get(str(run.record["build"]["commit"]), 0), run.started))


def read_history(folder: Path) -> History:
    runs = _read_runs(folder)
    series: dict[Name, list[Point]] = defaultdict(list)
    wrong: dict[Name, list[int]] = defaultdict(list)
    for place, run in enumerate(runs):
        for name, benchmark in run.benchmarks.items():
            points, timed = series[name], sorted(benchmark.counters)
            if benchmark.wrong:
                wrong[name].append(place)
            elif timed:
                conditions = run.data[name.level], run.machine, timed
                expanded = benchmark.total("expanded", timed) / len(timed)
                points.append(Point(place, repetitions_of(benchmark, timed), expanded, conditions, run.toolchain))
    builds = [run.build for run in runs]
    labels = [run.build if builds.count(run.build) == 1 else f"{run.build} ({run.folder.name})" for run in runs]
    return History(labels, dict(series), wrong, runs[-1])


def stretches(points: list[Point]) -> list[list[Point]]:
    """Split wherever the data, the machine or the queries that finish change."""
    found: list[list[Point]] = []
    for point in points:
        if not found or found[-1][-1].conditions != point.conditions:
            found.append([])
        found[-1].append(point)
    return found


def _time_ratio(before: Point, after: Point) -> float:
    """1 unless the change is both significant and large."""
    change = plain_change(before.repetitions, after.repetitions, before.toolchain == after.toolchain)
    return change.ratio if change.p < ALPHA and change.is_large() else 1


def _middle(window: list[Point]) -> list[Point]:
    """The median by time, or the two beside it."""
    ordered = sorted(window, key=lambda point: point.repetitions.microseconds)
    return ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1]


def _step_ratio(before: list[Point], after: list[Point]) -> float:
    """1 for no step. Medians are compared, so that neither a spike nor one run on a slow machine decides."""
    pairs = [(old, new) for old in _middle(before) for new in _middle(after)]
    ratios = [_time_ratio(old, new) for old, new in pairs]
    if min(ratios) <= 1 <= max(ratios):
        return 1
    rises = [new.repetitions.microseconds / old.repetitions.microseconds for old, new in pairs]
    rise = min(rises, key=lambda ratio: abs(math.log(ratio)))
    jump = after[0].repetitions.microseconds / before[-1].repetitions.microseconds
    return rise if rise != 1 and math.log(jump) / math.log(rise) >= 0.5 else 1


def find_steps(points: list[Point]) -> list[Step]:
    steps = []
    for stretch in stretches(points):
        start = 0
        for index in range(1, len(stretch)):
            before, after = stretch[index - 1 : index + 1]
            ratio = _step_ratio(stretch[max(start, index - WINDOW) : index], stretch[index : index + WINDOW])
            if ratio != 1:
                steps.append(Step(after.place, "time", ratio))
                start = index
            if after.expanded != before.expanded:
                steps.append(
                    Step(after.place, "expanded", after.expanded / before.expanded if before.expanded else math.inf)
                )
    return steps


def as_action_entries(history: History) -> list[Record]:
    """The latest run, as github-action-benchmark's customSmallerIsBetter takes it."""
    if history.latest.failures:
        raise BadResults(f"{history.latest.folder}: a run that failed is not exported: {history.latest.failures[0]}")
    entries: list[Record] = []
    for name, points in history.series.items():
        if not points or points[-1].place != len(history.labels) - 1:
            continue
        repetitions = points[-1].repetitions
        spread = (math.exp(repetitions.times.max()) - math.exp(repetitions.times.min())) / 2
        extra = f"the median of {len(repetitions.times)} processes"
        value = round(repetitions.microseconds, 3)
        entries.append({"name": str(name), "unit": "us", "value": value, "range": f"± {spread:.3f}", "extra": extra})
        if name.cache == "warm":
            entries.append({"name": f"{name} expanded", "unit": "voxels", "value": points[-1].expanded})
    return entries
