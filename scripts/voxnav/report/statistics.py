"""Paired speed-ups, with bootstrap intervals. docs/report.md states the method."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .samples import Floats, Sample

DRAWS = 1000
PERCENTILES = {"median": 50, "p95": 95, "p99": 99, "worst": 100}


class Ratio(NamedTuple):
    value: float
    low: float  # the ends of its 95% interval
    high: float


@dataclass(frozen=True)
class Draws:
    """Logarithms of a setting's time on a level: first as measured, then for each resampling."""

    mean: Floats
    typical: Floats  # the geometric mean over the queries


def _timing_noise(repeats: Floats, random: np.random.Generator) -> Floats:
    """A row for the mean, and one for the geometric mean."""
    noise = np.zeros((DRAWS + 1, 2))
    if len(repeats) > 1:
        # Drawing one fewer than there are undoes the bootstrap's shrinking of a small sample's variance.
        noise[1:] = np.log(random.choice(repeats, (DRAWS, len(repeats) - 1)).mean(axis=1) / repeats.mean(axis=0))
    return noise.T


def resample(samples: dict[str, Sample], random: np.random.Generator) -> dict[str, Draws]:
    """The samples are of one level and the same queries. Every setting gets the same draws of those queries."""
    if not samples:
        return {}
    times = np.array([sample.times for sample in samples.values()])
    count = times.shape[1]
    weights = np.vstack([np.ones(count), random.multinomial(count, np.full(count, 1 / count), DRAWS)]).T / count
    noises = (_timing_noise(sample.repeats, random) for sample in samples.values())
    rows = zip(samples, np.log(times @ weights), np.log(times) @ weights, noises, strict=True)
    return {name: Draws(mean + noise[0], typical + noise[1]) for name, mean, typical, noise in rows}


def paired_ratio(pairs: Iterable[tuple[Floats, Floats]]) -> Ratio:
    """The geometric mean of first over second, given a pair of draws for each level."""
    ratios = np.exp(np.mean([first - second for first, second in pairs], axis=0))
    low, high = np.percentile(ratios[1:], (2.5, 97.5))
    return Ratio(float(ratios[0]), float(min(low, ratios[0])), float(max(high, ratios[0])))


def geometric_mean(values: Iterable[float]) -> float:
    return float(np.exp(np.log(list(values)).mean()))


def percentiles(times: Floats) -> dict[str, float]:
    """As `voxnav bench` prints them: the usual median, and the others by nearest rank."""
    ordered = np.sort(times)
    ranks = {name: float(ordered[-(-len(times) * percent // 100) - 1]) for name, percent in PERCENTILES.items()}
    return ranks | {"median": float(np.median(times))}
