"""queries.csv, reduced to arrays."""

import csv
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..results import BadResults, Run, timed_results

Floats = NDArray[np.float64]
Key = tuple[str, str, str]  # level, setting, state of the caches

HARDWARE = ("cycles", "instructions", "cache_misses", "branch_misses")
MEASURES = ("query", "process", "repetition", "time_us", "expanded", "oracle_cost", *HARDWARE)
REQUIRED = ("level", "setting", "cache", "status", "query", "repetition", "time_us")
# A query with a blocked end needs no search, and would only flatter the times.
ANSWERED = ("found", "unreachable")
LIMITS = ("timeout", "out_of_memory")


@dataclass(frozen=True)
class Sample:
    """One setting on one level. All but `repeats` have a value for each query: the median over its repetitions."""

    queries: Floats
    times: Floats
    is_answered: NDArray[np.bool_]  # if not, it met a limit, and its time is a stand-in
    measures: dict[str, Floats]
    repeats: Floats  # for each process, or each repetition if there was one process: its mean and geometric mean time
    stops: dict[str, int]  # how many queries ended with each status that is no answer


def _medians(groups: NDArray[np.intp], values: Floats) -> Floats:
    """Of the known values in each group, where groups are numbered from 0."""
    ordered = values[np.lexsort((values, groups))]
    sizes, known = np.bincount(groups), np.bincount(groups, ~np.isnan(values)).astype(int)
    starts = np.cumsum(sizes) - sizes
    medians: Floats = (ordered[starts + np.maximum(known - 1, 0) // 2] + ordered[starts + known // 2]) / 2
    return medians


def _reduce(numbers: "array[float]", stops: dict[float, str], stand_ins: dict[str, float]) -> Sample:
    columns = dict(zip(MEASURES, np.array(numbers).reshape(-1, len(MEASURES)).T, strict=True))
    columns["time_us"] = np.maximum(columns["time_us"], 1e-3)  # a clock may tick more slowly than a query runs
    queries, groups = np.unique(columns["query"], return_inverse=True)
    measures = {name: _medians(groups, column) for name, column in columns.items()}
    units = columns["process" if np.ptp(columns["process"]) > 0 else "repetition"]
    is_whole = ~np.isin(columns["query"], list(stops))
    parts = (columns["time_us"][is_whole & (units == unit)] for unit in np.unique(units[is_whole]))
    repeats = [(part.mean(), np.exp(np.log(part).mean())) for part in parts]
    times = measures["time_us"]
    times[np.searchsorted(queries, list(stops))] = [stand_ins[status] for status in stops.values()]
    is_answered = ~np.isin(queries, list(stops))
    return Sample(queries, times, is_answered, measures, np.array(repeats), Counter(stops.values()))


def _rows(path: Path, is_growing: bool) -> Iterator[tuple[Key, str, list[float]]]:
    """The key, the status and the measures of each row that counts."""
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(line for line in file if line.endswith("\n") or not is_growing)
        try:
            if missing := [name for name in REQUIRED if name not in (rows.fieldnames or ())]:
                raise ValueError(f"there is no column {missing[0]}")
            for row in rows:
                if None in row.values():
                    raise ValueError("the row is cut short")
                if row["time_us"] and not 0 <= float(row["time_us"]) < math.inf:
                    raise ValueError(f"{row['time_us']} is not a time")
                if row["status"] in LIMITS or (row["status"] in ANSWERED and row["time_us"]):
                    key = row["level"].removeprefix("'"), row["setting"].removeprefix("'"), row["cache"]
                    yield key, row["status"], [float(row.get(name) or math.nan) for name in MEASURES]
        except (ValueError, csv.Error) as error:
            raise BadResults(f"{path}:{max(rows.line_num, 1)}: {error}") from None


def read_samples(folder: Path, run: Run) -> dict[Key, Sample]:
    """A timeout counts at the time limit, and a query that ran out of memory at its level's slowest time."""
    timed = {(level["name"], result["setting"]) for level in run.levels for result in timed_results(level)}
    numbers: dict[Key, array[float]] = defaultdict(lambda: array("d"))
    stops: dict[Key, dict[float, str]] = defaultdict(dict)
    slowest: dict[str, float] = defaultdict(lambda: 1.0)
    for key, status, measures in _rows(folder / "queries.csv", run.record["state"] == "running"):
        if key[:2] in timed:
            numbers[key].extend(measures)
            if status in LIMITS:
                stops[key][measures[MEASURES.index("query")]] = status
            else:
                slowest[key[0]] = max(slowest[key[0]], measures[MEASURES.index("time_us")])
    limit = 1e6 * (run.record["options"].get("time_limit_s") or 0)
    return {
        key: _reduce(values, stops[key], {"timeout": limit or slowest[key[0]], "out_of_memory": slowest[key[0]]})
        for key, values in numbers.items()
    }
