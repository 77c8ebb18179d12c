"""Records that two runs were interleaved, and joins the rounds of such a run into one."""

import json
from pathlib import Path
from typing import NamedTuple

from ..benchmarks import BenchmarkRun, read_benchmark_run
from ..outputs import write_atomically

PAIRING = "pairing.json"


class Pairing(NamedTuple):
    names: dict[str, str] | None = None  # what the user called each side, by its folder's name
    rounds: int = 1
    most_rounds: int = 1  # the significance level is shared among these, whether or not they were needed
    pairs_plugins: bool = False


def round_folder(folder: Path, number: int) -> Path:
    return folder if number == 1 else folder / f"round-{number}"


def add_round(run: BenchmarkRun, later: BenchmarkRun) -> None:
    """Adds the repetitions of a later round to the run, and any wrong answers."""
    run.failures.extend(failure for failure in later.failures if failure not in run.failures)
    for name in filter(later.benchmarks.__contains__, run.benchmarks):
        benchmark, more = run.benchmarks[name], later.benchmarks[name]
        benchmark.wrong |= more.wrong
        if run.is_nav and benchmark.counters.keys() != more.counters.keys():  # the slowest samples, chosen again
            more = later.benchmarks[name._replace(cache="warm")]
        for query in benchmark.counters.keys() - more.counters.keys():  # it hit a limit this time
            del benchmark.counters[query]
        benchmark.times.update(enumerate(more.times.values(), len(benchmark.times)))


def save_pairing(old: BenchmarkRun, new: BenchmarkRun, pairing: Pairing) -> None:
    content = {"version": 1, "started": sorted([old.started, new.started])} | pairing._asdict()
    for run in old, new:
        write_atomically(run.folder / PAIRING, json.dumps(content).encode())


def _load_pairing(run: BenchmarkRun) -> tuple[Pairing, list[str]] | None:
    """The pairing that the run belongs to, and the times at which its two runs started."""
    try:
        stored = json.loads((run.folder / PAIRING).read_bytes())
        if run.started not in stored["started"]:  # the folder has been given another run since
            return None
        return Pairing(**{key: stored[key] for key in Pairing._fields if key in stored}), stored["started"]
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return None


def read_all_rounds(folder: Path) -> BenchmarkRun:
    """Reads a run, with its later rounds if it is one side of an interleaved pair."""
    run = read_benchmark_run(folder)
    paired = _load_pairing(run)
    for number in range(2, paired[0].rounds + 1 if paired else 0):
        add_round(run, read_benchmark_run(round_folder(run.folder, number)))
    return run


def read_runs(old_folder: Path, new_folder: Path) -> tuple[BenchmarkRun, BenchmarkRun, Pairing | None]:
    """Reads two runs, and returns their pairing if they were interleaved with each other."""
    old, new = read_all_rounds(old_folder), read_all_rounds(new_folder)
    paired = _load_pairing(old)
    if paired and paired == _load_pairing(new) and paired[1] == sorted([old.started, new.started]):
        return old, new, paired[0]
    return old, new, None
