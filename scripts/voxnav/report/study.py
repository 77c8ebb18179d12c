"""A run with its samples: what every figure and table is made from."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..results import BadResults, Record, Run
from .names import find_name
from .samples import Floats, Key, Sample, read_samples
from .statistics import Draws, Ratio, geometric_mean, paired_ratio, resample

USUAL_RULE = (26, "strict")


@dataclass(frozen=True, eq=False)
class Level:
    name: str
    group: str
    record: Record
    warm: dict[str, Sample]  # by setting; all have the same queries
    cold: dict[str, Sample]
    draws: dict[str, Draws]


def _level(record: Record, run: Run, samples: dict[Key, Sample], random: np.random.Generator) -> Level:
    name = record["name"]
    warm, cold = (
        {setting: samples[name, setting, cache] for setting in run.settings if (name, setting, cache) in samples}
        for cache in ("warm", "cold")
    )
    if len({sample.queries.tobytes() for sample in warm.values()}) > 1:
        raise ValueError(f"the settings of {name} were not timed on the same queries")
    group = record.get("group") or ("Other levels" if record["file"] else "Generated")
    return Level(name, group, record, warm, cold, resample(warm, random))


def rule_of(record: Record) -> tuple[int, str]:
    """The move rule of a setting, or of a piece of advice."""
    return record["neighbours"], record["corners"]


def describe_rule(rule: tuple[int, str]) -> str:
    return "" if rule == USUAL_RULE else f"{rule[0]} neighbours, {rule[1]} corners"


def common_settings(levels: list[Level]) -> list[str]:
    """Those timed on all of the levels."""
    return [name for name in levels[0].warm if all(name in level.warm for level in levels)] if levels else []


def speedup(levels: list[Level], setting: str, over: str, *, typical: bool = False) -> Ratio:
    pairs = ((level.draws[over], level.draws[setting]) for level in levels)
    return paired_ratio((a.typical, b.typical) if typical else (a.mean, b.mean) for a, b in pairs)


def mean_time(levels: list[Level], setting: str) -> float:
    return geometric_mean(level.warm[setting].times.mean() for level in levels)


def pooled_times(levels: list[Level], setting: str) -> Floats:
    return np.concatenate([level.warm[setting].times for level in levels])


def unanswered(levels: list[Level], *settings: str) -> int:
    return sum(sum(level.warm[setting].stops.values()) for level in levels for setting in settings)


def by_group(levels: Iterable[Level]) -> dict[str, list[Level]]:
    groups: dict[str, list[Level]] = {}
    for level in levels:
        groups.setdefault(level.group, []).append(level)
    return groups


class Study:
    def __init__(self, folder: Path, run: Run, baseline: str | None) -> None:
        self.folder, self.run = folder, run
        self.baseline = find_name("baseline", baseline or run.baseline, run.settings)
        samples, random = read_samples(folder, run), np.random.default_rng(0)
        try:
            self.all_levels = [_level(record, run, samples, random) for record in run.levels]
        except ValueError as error:
            raise BadResults(f"{folder / 'queries.csv'}: {error}") from None
        self.groups = by_group(level for level in self.all_levels if level.warm)
        self.levels = [level for levels in self.groups.values() for level in levels]
        self.ranked = [level for level in self.levels if self.baseline in level.warm]

    def title(self, group: str) -> str:
        """A run's only group needs none."""
        return group if len(self.groups) > 1 else ""

    def is_optimal(self, setting: str) -> bool:
        return bool(self.run.settings[setting]["cost_bound"] == 1)

    def rivals(self, settings: Iterable[str]) -> list[str]:
        """Those that solve the baseline's problem: another move rule is another graph."""
        rule = rule_of(self.run.settings[self.baseline])
        return [name for name in settings if rule_of(self.run.settings[name]) == rule]

    def direction(self, setting: str) -> str:
        record = self.run.settings[setting]
        if record["direction"] != "auto":
            return str(record["direction"])
        is_known = record["variant"] in (*self.run.record["variants"], "boost", "oracle")
        return "forward" if is_known and record["variant"] != "fastest" else "own direction"

    def undirected(self, setting: str) -> str:
        return setting.replace(f"/direction={self.run.settings[setting]['direction']}", "")

    def section(self, setting: str) -> str:
        """Settings are compared within a section, so that a direction does not pass for an algorithm's merit."""
        quality = "optimal" if self.is_optimal(setting) else "inadmissible"
        parts = quality, self.direction(setting), describe_rule(rule_of(self.run.settings[setting]))
        return ", ".join(filter(None, parts))

    def in_order(self, levels: list[Level]) -> list[str]:
        """The settings timed on all the levels, quickest first within each section, and optimal sections first."""
        names = sorted(common_settings(levels), key=lambda name: mean_time(levels, name))
        sections = [self.section(name) for name in names]
        return sorted(names, key=lambda name: (not self.is_optimal(name), sections.index(self.section(name))))
