"""Whether a benchmark's time changed. The unit is the repetition, as each has a process of its own."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from ..report.samples import Floats
from .runs import Benchmark

USUAL_THRESHOLD = 0.05
# When the probe slows by a factor, a search may slow by that factor to this power.
SENSITIVITY = 2


class Repetitions(NamedTuple):
    """The logarithms, for each, of its mean time and of the probe's time meanwhile."""

    times: Floats
    probes: Floats

    @property
    def microseconds(self) -> float:
        return math.exp(np.median(self.times))


class Change(NamedTuple):
    ratio: float  # new over old, less any part that the machine's own speed explains
    p: float  # one-sided, in the direction of the change; NaN with too few repetitions
    drift: float = 1  # the probe's ratio
    unrest: float = 0  # how much the probe varied within a run, as a share

    def is_large(self, threshold: float | None = None) -> bool:
        """Unless a threshold is given, a restless machine raises the usual one."""
        return abs(math.log(self.ratio)) > math.log1p(USUAL_THRESHOLD + self.unrest if threshold is None else threshold)


def repetitions_of(benchmark: Benchmark, queries: Sequence[int]) -> Repetitions:
    samples = np.array([[times[query] for query in queries] for _, times in sorted(benchmark.times.items())])
    times, probes = samples[..., 0], samples[..., 1]
    return Repetitions(np.log(times.mean(axis=1)), np.log(np.average(probes, axis=1, weights=times)))


def _welch(old: Floats, new: Floats, shift: float) -> float:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # of repetitions that agree to the last digit
        return float(stats.ttest_ind(new, old, equal_var=False, alternative="greater" if shift > 0 else "less").pvalue)


def paired_change(old: Repetitions, new: Repetitions) -> Change:
    """A t test of the trimmed mean: something may disturb one of a pair, so the outer fifths are cut."""
    differences = new.times - old.times
    shift, count, cut = float(stats.trim_mean(differences, 0.2)), len(differences), len(differences) // 5
    if count < 2 or shift == 0:
        return Change(math.exp(shift), math.nan if count < 2 else 1)
    error = float(stats.mstats.trimmed_stde(differences, limits=(0.2, 0.2)))
    p = float(stats.t.sf(abs(shift) / error, count - 2 * cut - 1)) if error > 0 else 0
    return Change(math.exp(shift), p)


def plain_change(old: Repetitions, new: Repetitions, trusts_probe: bool) -> Change:
    """The probe may excuse a change, but never makes one: a search need not follow it all the way."""
    shift = float(new.times.mean() - old.times.mean())
    drift = float(new.probes.mean() - old.probes.mean()) if trusts_probe else math.nan
    before, after = old.times, new.times
    if math.isnan(drift):
        drift = unrest = 0.0
    else:
        unrest = float(max(old.probes.std(), new.probes.std()))
        before, after = _steadied(old, new)
    excused = float(np.clip(SENSITIVITY * drift, min(shift, 0), max(shift, 0)))
    if min(len(before), len(after)) < 2:
        return Change(math.exp(shift - excused), math.nan, math.exp(drift))
    p = _welch(before, after - excused, shift) if shift != excused else 1
    return Change(math.exp(shift - excused), p, math.exp(drift), unrest)


def _steadied(old: Repetitions, new: Repetitions) -> tuple[Floats, Floats]:
    """Each run's times, with the same mean, less the scatter within it that follows the probe."""
    probes = [run.probes - run.probes.mean() for run in (old, new)]
    times = [run.times - run.times.mean() for run in (old, new)]
    variance = sum(float(probe @ probe) for probe in probes)
    covariance = sum(float(probe @ time) for probe, time in zip(probes, times, strict=True))
    slope = min(max(covariance / variance, 0), 1) if variance > 0 else 0
    return old.times - slope * probes[0], new.times - slope * probes[1]


def holm(values: Sequence[float]) -> list[float]:
    """P values corrected for their number (Holm, 1979). A NaN stays one, and is not counted."""
    order = sorted((place for place, p in enumerate(values) if not math.isnan(p)), key=values.__getitem__)
    corrected, highest = list(values), 0.0
    for rank, place in enumerate(order):
        corrected[place] = highest = min(max(highest, (len(order) - rank) * values[place]), 1)
    return corrected
