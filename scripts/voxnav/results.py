"""Reading a result folder. docs/benchmark.md describes the format; `voxnav bench` computed the statistics in it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = "voxnav-results"
VERSION = 1

Record = dict[str, Any]


class BadResults(Exception):
    """The folder does not hold results that this version can read."""


@dataclass(frozen=True)
class Run:
    """The content of run.json."""

    record: Record
    settings: dict[str, Record]
    levels: list[Record]
    ranking: list[Record]
    baseline: str

    def is_optimal(self, result: Record) -> bool:
        """Whether the setting behind a result promises optimal paths."""
        return bool(self.settings[result["setting"]]["cost_bound"] == 1)


def result_of(level: Record, setting: str) -> Record | None:
    return next((result for result in level["results"] if result["setting"] == setting), None)


def timed_results(level: Record) -> list[Record]:
    """The results, fastest first, of the settings that gave no wrong answer."""
    return [result for result in level["results"] if not result["wrong"]]


def read_run(folder: Path) -> Run:
    path = folder / "run.json"
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        if (folder / "unfinished/run.json").exists():
            raise BadResults(f"{folder}: the run has not finished; what it has is in {folder / 'unfinished'}") from None
        raise BadResults(f"{folder}: there is no run.json; `voxnav bench -o DIR` makes a result folder") from None
    except json.JSONDecodeError as error:
        raise BadResults(f"{path}:{error.lineno}: {error.msg}") from None
    except UnicodeDecodeError:
        raise BadResults(f"{path}: not UTF-8 text") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadResults(f"{path}: not written by `voxnav bench`")
    if record["version"] > VERSION:
        raise BadResults(f"{path}: format version {record['version']} needs a newer voxnav, as this reads {VERSION}")
    settings = {setting["name"]: setting for setting in record["settings"]}
    return Run(record, settings, record["levels"], record["ranking"], record["options"]["baseline"])
