"""Holding named counters to a committed baseline: what `make gate` and `make gate-baseline` run."""

import argparse
import json
import sys
from pathlib import Path

from ..outputs import DONE, NEGATIVE, explain, write_whole
from ..results import BadResults
from .runs import COUNTERS, read_measured

Counters = dict[str, int]


def _counters_of_run(folder: Path) -> Counters:
    run = read_measured(folder)
    if run.failures:
        raise BadResults(f"{folder}: {run.failures[0]}")
    counters = {}
    for name, benchmark in run.benchmarks.items():
        timed = list(benchmark.counters)
        counters[f"{name}: unanswered"] = len(benchmark.statuses) - len(timed)
        counters |= {f"{name}: {counter}": benchmark.total(counter, timed) for counter in COUNTERS}
    return counters


def read_counters(source: Path) -> Counters:
    """From a result folder, or from a JSON object of whole numbers."""
    if source.is_dir():
        return _counters_of_run(source)
    try:
        counters = json.loads(source.read_bytes())
    except ValueError as error:
        raise BadResults(f"{source}: {error}") from None
    if not isinstance(counters, dict) or any(type(value) is not int for value in counters.values()):
        raise BadResults(f"{source}: expected an object of whole numbers")
    return counters


def gather(sources: list[Path]) -> Counters:
    counters: Counters = {}
    for source in sources:
        added = read_counters(source)
        if repeated := added.keys() & counters.keys():
            raise BadResults(f"{source}: another source has the counter {min(repeated)}")
        counters |= added
    return counters


def _difference(before: int | None, after: int | None) -> str:
    if before is None or after is None:
        return "is new" if before is None else "is MISSING"
    return f"{'ROSE' if after > before else 'fell'} from {before:,} to {after:,}"


def check(baseline: Counters, counters: Counters) -> int:
    """A fall fails too: left out of the baseline, it could be lost again unnoticed."""
    changed = [name for name in sorted(baseline | counters) if baseline.get(name) != counters.get(name)]
    for name in changed:
        print(name, _difference(baseline.get(name), counters.get(name)))
    if changed:
        print("The counters are not the baseline's. If that is meant, run `make gate-baseline` and commit the result.")
        return NEGATIVE
    print(f"All {len(counters)} counters match the baseline.")
    return DONE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write the baseline instead of checking against it")
    parser.add_argument("baseline", type=Path)
    parser.add_argument("sources", type=Path, nargs="+", help="result folders, and JSON objects of whole numbers")
    arguments = parser.parse_args()
    try:
        counters = gather(arguments.sources)
        if not arguments.update:
            return check(read_counters(arguments.baseline), counters)
        write_whole(arguments.baseline, json.dumps(counters, indent=0, sort_keys=True).encode() + b"\n")
    except (BadResults, OSError) as error:
        return explain(error)
    return DONE


if __name__ == "__main__":
    sys.exit(main())
