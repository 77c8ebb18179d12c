"""A result folder as the gate sees it: a benchmark for each level, setting and state of the caches."""

import csv
import math
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..results import BadResults, Record, read_run

COUNTERS = ("expanded", "generated", "pushes", "stale_pops", "peak_queue", "peak_bytes")
COLUMNS = ("level", "level_hash", "setting", "cache", "query", "repetition", "status", "verdict", "time_us", "cost")
SHORTEST_US = 1e-3


class Name(NamedTuple):
    level: str
    setting: str
    cache: str

    def __str__(self) -> str:
        return f"{self.level}/{self.setting}" + ("" if self.cache == "warm" else f"/{self.cache}")


@dataclass
class Benchmark:
    """The dictionaries are by query. Only a query that was timed has counters and times."""

    statuses: dict[int, str] = field(default_factory=dict)
    costs: dict[int, float] = field(default_factory=dict)
    counters: dict[int, dict[str, int]] = field(default_factory=dict)
    # By repetition and then query: its time, and the probe's just before it (NaN if there is none).
    times: dict[int, dict[int, tuple[float, float]]] = field(default_factory=lambda: defaultdict(dict))
    wrong: set[int] = field(default_factory=set)
    unverified: set[int] = field(default_factory=set)

    def total(self, counter: str, queries: list[int]) -> int:
        return sum(self.counters[query].get(counter, 0) for query in queries)


@dataclass(frozen=True)
class Measured:
    folder: Path
    record: Record  # run.json
    benchmarks: dict[Name, Benchmark]
    data: dict[str, dict[str, object]]  # by level: all that decides the work
    machine: dict[str, object]  # all that decides the speed, besides the build
    build: str  # its commit, with a + if it had changes that were not committed
    started: str
    failures: list[str]
    toolchain: tuple[str, str]  # the compiler and its flags


def _name_build(build: Record) -> str:
    name = str(build["commit"][:9]) if build["commit"] else f"version {build['version']}"
    return f"{name}+" if build["dirty"] else name


def _amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError(f"{text} is not a time or a cost")
    return float(text)


def _add_row(benchmark: Benchmark, row: dict[str, str]) -> None:
    query = int(row["query"])
    benchmark.statuses[query] = row["status"]
    if row["verdict"] == "wrong":
        benchmark.wrong.add(query)
    if not row["time_us"]:
        return
    if row["verdict"] == "unverified":
        benchmark.unverified.add(query)
    if row["cost"]:
        benchmark.costs[query] = max(benchmark.costs.get(query, 0), _amount(row["cost"]))
    # Repetitions agree. Should they not, the highest counts.
    counters = benchmark.counters.setdefault(query, {})
    for name in filter(row.get, COUNTERS):
        counters[name] = max(counters.get(name, 0), round(_amount(row[name])))
    probe = _amount(row.get("probe_us") or "0") or math.nan
    benchmark.times[int(row["repetition"])][query] = max(_amount(row["time_us"]), SHORTEST_US), probe


def _read_rows(path: Path, hashes: dict[str, set[str]]) -> dict[Name, Benchmark]:
    benchmarks: dict[Name, Benchmark] = defaultdict(Benchmark)
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(file)
        try:
            for column in set(COLUMNS).difference(rows.fieldnames or ()):
                raise ValueError(f"there is no column {column}")
            for row in rows:
                if None in row or None in row.values():
                    raise ValueError("the row has the wrong number of fields")
                name = Name(row["level"].removeprefix("'"), row["setting"].removeprefix("'"), row["cache"])
                hashes[name.level].add(row["level_hash"])
                _add_row(benchmarks[name], row)
        except (ValueError, csv.Error) as error:
            raise BadResults(f"{path}:{max(rows.line_num, 1)}: {error}") from None
    return dict(benchmarks)


def _check_whole(run: Measured) -> None:
    """A file that was cut short must not pass for a faster run."""
    counts = {level["name"]: level["queries"]["count"] for level in run.record["levels"]}
    for name, benchmark in run.benchmarks.items():
        is_whole = len(benchmark.statuses) == counts.get(name.level) and all(
            times.keys() == benchmark.counters.keys() for times in benchmark.times.values()
        )
        if not is_whole and not benchmark.wrong:
            raise BadResults(f"{run.folder / 'queries.csv'}: the rows of {name} are not those that run.json describes")
    if not run.benchmarks:
        raise BadResults(f"{run.folder / 'queries.csv'}: there are no rows")


def _describe_data(record: Record, level: Record, hashes: set[str]) -> dict[str, object]:
    return {
        "voxels": (level["hash"], hashes or {level["hash"]}),
        "voxel size": level["voxel_size"],
        "agent": level["agent"]["name"],
        "passable voxels": level["passable"],
        "queries": (level["queries"]["hash"], record.get("shard")),
    }


def read_measured(folder: Path) -> Measured:
    if not (folder / "run.json").exists() and (folder / "unfinished" / "run.json").exists():
        folder /= "unfinished"
    try:
        record = read_run(folder).record
        if record["state"] == "running":
            raise BadResults(f"{folder}: the run has not finished; `voxnav bench --resume` goes on with it")
        hashes: dict[str, set[str]] = defaultdict(set)
        benchmarks = _read_rows(folder / "queries.csv", hashes)
        data = {level["name"]: _describe_data(record, level, hashes[level["name"]]) for level in record["levels"]}
        machine = {key: record["machine"][key] for key in ("cpu", "cores", "system", "simd")}
        run = Measured(
            folder,
            record,
            benchmarks,
            data,
            machine,
            _name_build(record["build"]),
            str(record["started"]),
            list(map(str, record["failures"])),
            (record["build"]["compiler"], record["build"]["flags"]),
        )
        _check_whole(run)
    except (LookupError, TypeError, AttributeError) as error:
        raise BadResults(f"{folder / 'run.json'}: a value is missing or of the wrong kind: {error}") from error
    return run
