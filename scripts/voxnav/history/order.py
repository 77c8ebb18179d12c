"""Finds the runs in a folder, and puts them in the order of the project's history."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..benchmarks import BenchmarkRun
from ..gate.pairing import read_all_rounds
from ..results import BadResults

NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)*")  # such as 1042 or 1.10.2

Ranks = Sequence[tuple[int, ...]]


def _label_ranks(runs: list[BenchmarkRun]) -> Ranks | None:
    """Labels such as "CL 998" and "CL 1003" give an order. Words, such as "before" and "after", do not."""
    labels = [run.revision.label or "" for run in runs]
    if not all(map(NUMBER.search, labels)) or len({NUMBER.sub("0", label) for label in labels}) > 1:
        return None
    return [tuple(map(int, re.findall("[0-9]+", label))) for label in labels]


def _ancestry_ranks(commits: list[str | None]) -> Ranks | None:
    """Each commit's place in the history of the current git repository, if that has them all."""
    if not all(commits):
        return None
    arguments = [
        "git",
        "rev-list",
        "--topo-order",
        "--reverse",
        "--end-of-options",
        *sorted({*map(str, commits)}),
        "--",
    ]
    try:
        listed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.split()
    except (OSError, subprocess.CalledProcessError):
        return None
    places = {commit: place for place, commit in enumerate(listed)}
    return [(places.get(str(commit), 0),) for commit in commits]


def _commit_time_ranks(runs: list[BenchmarkRun]) -> Ranks | None:
    """For a shallow clone, or when the runs are kept away from their repository."""
    times = [run.revision.commit_time or 0 for run in runs]
    return [(time,) for time in times] if all(times) else None


def _time_made(run: BenchmarkRun) -> tuple[str, int]:
    """A run records its start only to the second, so the time that its folder was written settles a tie."""
    return run.started, (run.folder / "run.json").stat().st_mtime_ns


def in_order(runs: list[BenchmarkRun]) -> list[BenchmarkRun]:
    """Oldest first. Runs of the same revision are in the order in which they were made."""
    commits = [run.revision.commit for run in runs]
    ranks = _label_ranks(runs) or _ancestry_ranks(commits) or _commit_time_ranks(runs) or [()] * len(runs)
    return [run for _, run in sorted(zip(ranks, runs, strict=True), key=lambda item: (item[0], _time_made(item[1])))]


def find_runs(folder: Path) -> list[BenchmarkRun]:
    if (folder / "run.json").exists():
        return [read_all_rounds(folder)]
    runs = []
    for child in sorted(folder.iterdir()):
        if (child / "run.json").exists() or (child / "unfinished").exists():
            try:
                runs.append(read_all_rounds(child))
            except (BadResults, OSError) as error:
                print(f"voxnav: skipping a run: {error}", file=sys.stderr)
    if not runs:
        raise BadResults(f"{folder}: the folder has no runs; add one with `voxnav bench -o {folder}/NAME`")
    return runs
