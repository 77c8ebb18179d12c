"""Times `voxnav bake` against other exact distance transforms, and against a plain memory copy of the same size.

The other libraries measure distances to voxel centres, and voxnav to voxel cubes, which is the same amount of work.
Each timing starts with the input in host memory, and ends with a new result in host memory. The run fails if a
library's distance field disagrees with voxnav's.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import diplib
import edt
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[Any]
Timing = tuple[str, str, float]  # method, device, milliseconds

CORES = len(os.sched_getaffinity(0))
AGENT = ["--radius", "1.5", "--max-wall", "4"]
# These return squared distances. Skipping the square root gives them a small advantage.
SQUARED = {"edt", "diplib"}


def bake(voxnav: Path, level: Path, *flags: str) -> dict[str, Any]:
    done = subprocess.run([voxnav, "bake", level, "--json", *flags], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(done.returncode)  # voxnav has already printed the error
    facts: dict[str, Any] = json.loads(done.stdout)
    return facts


def read_fields(voxnav: Path, level: Path) -> tuple[Array, Array]:
    """Returns a mask of the free voxels, and voxnav's wall distance field in voxels."""
    with tempfile.TemporaryDirectory() as folder:
        solid, wall = Path(folder, "solid.npy"), Path(folder, "wall.npy")
        facts = bake(voxnav, level, "--field", f"solid={solid}", "--field", f"wall-distance={wall}")
        return np.load(solid) == 0, np.load(wall) / np.float32(facts["voxel_size"])


def copy_on_every_core(source: Array) -> Array:
    copy = np.empty_like(source)
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(np.copyto, np.array_split(copy, CORES), np.array_split(source, CORES)))
    return copy


def diplib_squares(free: Array) -> Array:
    """Runs DIPlib's fastest exact method, which is its parallel one. Neither the input nor the result is copied."""
    # "object" says that the volume's boundary is no wall. None keeps a short axis from being taken for colour channels.
    return np.asarray(diplib.EuclideanDistanceTransform(diplib.Image(free, None), border="object", method="square"))


def peers() -> Iterator[tuple[str, str, Callable[[Array], Array]]]:
    yield "edt", f"{CORES} threads", partial(edt.edtsq, parallel=CORES)
    diplib.SetNumberOfThreads(CORES)
    yield "diplib", f"{CORES} threads", diplib_squares
    yield "scipy", "1 thread", ndimage.distance_transform_edt
    try:
        import cupy
        from cupyx.scipy.ndimage import distance_transform_edt
    except ImportError:
        return

    def on_gpu(free: Array) -> Array:
        distances: Array = cupy.asnumpy(distance_transform_edt(cupy.asarray(free), float64_distances=False))
        return distances

    yield "cupy", cupy.cuda.runtime.getDeviceProperties(0)["name"].decode(), on_gpu


def check_agreement(method: str, result: Array, wall: Array, free: Array) -> None:
    """Exits unless the two fields agree. A voxel's cube is between 0.5 and 0.866 voxels nearer than its centre."""
    for theirs, ours, where in zip(result, wall, free, strict=True):
        nearer = (np.sqrt(theirs) if method in SQUARED else theirs)[where] - ours[where]
        if not np.all((nearer > 0.49) & (nearer < 0.88)):
            sys.exit(f"the distance fields of {method} and voxnav disagree")


def timed(work: Callable[[Array], Array], volume: Array) -> tuple[float, Array]:
    began = time.perf_counter()
    result = work(volume)
    return 1000 * (time.perf_counter() - began), result


def time_level(args: argparse.Namespace, level: Path) -> Iterator[Timing]:
    free, wall = read_fields(args.voxnav, level)
    if free.all():
        sys.exit(f"{level}: nothing is solid, so there are no distances to time")
    for repetition in range(args.repetitions):
        for method, flags in ("voxnav-field", ["--field", f"wall-distance={os.devnull}"]), ("voxnav-agent", AGENT):
            facts = bake(args.voxnav, level, *flags)
            yield method, facts["device"], facts["bake_ms"]
        yield "copy", f"{CORES} threads", timed(copy_on_every_core, wall)[0]
        for method, device, transform in peers():
            if method == "scipy" and repetition > 0:  # SciPy takes ten times as long as all the others together
                continue
            milliseconds, result = timed(transform, free)
            if repetition == 0:
                check_agreement(method, result, wall, free)
            del result
            yield method, device, milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+", type=Path, metavar="LEVEL", help="the levels to bake")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the CSV file to write, one row per timing")
    parser.add_argument("--voxnav", type=Path, default=Path("build/voxnav"), help="the voxnav executable to measure")
    parser.add_argument("--repetitions", type=int, default=5, help="how many times to run each method")
    args = parser.parse_args()
    if args.repetitions < 1:
        parser.error("--repetitions must be 1 or more")

    rows = []
    for level in args.levels:
        timings = list(time_level(args, level))
        rows += [(level.name, method, device, f"{ms:.2f}") for method, device, ms in timings]
        best = {method: min(ms for other, _, ms in timings if other == method) for method, _, _ in timings}
        for method, ms in best.items():
            ratios = "".join(f" {best[peer] / ms:8.2f} × {peer}" for peer in ("edt", "diplib"))
            print(f"{level.name:<20} {method:<13} {ms:9.1f} ms{ratios}", flush=True)
    with args.output.open("w", newline="") as file:
        csv.writer(file).writerows([("level", "method", "device", "ms"), *rows])


if __name__ == "__main__":
    main()
