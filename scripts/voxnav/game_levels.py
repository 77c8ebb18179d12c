"""Bakes each case of a manifest of game levels, and writes queries between the places where the game is played."""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .datasets import Case, FetchError, read_manifest
from .results import Record

QUERIES = 1000
SEED = 1
LEAST_FLOOR_NORMAL_Y = 0.7  # a floor slopes by at most about 45 degrees
LIFT_VOXELS = 2.5  # high enough for the flier preset to fit, and low enough to be in the crawler preset's band
SAMPLES_PER_END = 20  # many samples are lost under furniture or outside the arena


def read_triangles(mesh: Path) -> NDArray[np.float64]:
    """The corners of an OBJ file's triangles. The manifest's hashes pin files that have only triangles."""
    lines = [line.split() for line in mesh.read_text(encoding="utf-8", errors="replace").splitlines()]
    vertices = np.array([words[1:4] for words in lines if words[:1] == ["v"]], np.float64)
    faces = [[int(word.partition("/")[0]) - 1 for word in words[1:4]] for words in lines if words[:1] == ["f"]]
    return np.asarray(vertices[np.array(faces)])


def sample_floors(triangles: NDArray[np.float64], heights: list[float], count: int) -> NDArray[np.float64]:
    """Points spread evenly over the triangles that face up and lie between the two heights."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    height = triangles[:, :, 1].mean(axis=1)
    is_floor = normals[:, 1] > LEAST_FLOOR_NORMAL_Y * np.linalg.norm(normals, axis=1)
    areas = normals[:, 1] * (is_floor & (heights[0] <= height) & (height <= heights[1]))
    if not areas.any():
        raise FetchError(f"the mesh has no floor between the heights {heights[0]} and {heights[1]}")
    # The stream of RandomState is frozen, so every version of NumPy gives the same queries.
    random = np.random.RandomState(SEED)
    chosen = triangles[random.choice(len(triangles), count, p=areas / areas.sum())]
    weights = np.diff(np.sort(random.random_sample((count, 2))), prepend=0, append=1)
    return np.asarray((chosen * weights[:, :, None]).sum(axis=1))


def choose_queries(mesh: Path, heights: list[float], baked: Record, passable: NDArray[np.uint8]) -> NDArray[np.int64]:
    """One row of start and goal voxel indices for each query."""
    points = sample_floors(read_triangles(mesh), heights, 2 * QUERIES * SAMPLES_PER_END)
    voxels = np.floor((points - baked["origin"]) / baked["voxel_size"] + [0, LIFT_VOXELS, 0]).astype(np.int64)
    voxels = voxels[((voxels >= 0) & (voxels < baked["size"])).all(axis=1)]
    ends = voxels[passable[tuple(voxels.T[::-1])] != 0]
    if len(ends) < 2 * QUERIES:
        raise FetchError(f"{mesh.name}: the agent fits above too little of the floor")
    return np.asarray(ends[: 2 * QUERIES].reshape(QUERIES, 6))


def write_case(voxnav: Path, case: Case, mesh: Path, level: Path) -> None:
    command = [str(voxnav), "bake", str(mesh), *shlex.split(case.flags), "-o", str(level)]
    print(shlex.join(command), file=sys.stderr)
    if case.floor_heights is None:
        subprocess.run([*command, "--force"], stdout=subprocess.DEVNULL, check=True)
        return
    with tempfile.TemporaryDirectory() as scratch:
        field = Path(scratch, "passable.npy")
        outputs = ["--force", "--json", "--field", f"passable={field}"]
        baked = json.loads(subprocess.run([*command, *outputs], stdout=subprocess.PIPE, check=True).stdout)
        queries = choose_queries(mesh, case.floor_heights, baked, np.load(field))
    np.savetxt(level.with_suffix(".3dscen"), queries, "%d", header=f"version 1\n{level.name}", comments="")


def write_cases(voxnav: Path, manifest_path: Path, meshes: Path, folder: Path) -> None:
    manifest = read_manifest(manifest_path)
    for entry in manifest.entries:
        if not entry.matches(meshes / entry.name):
            raise FetchError(
                f"{meshes / entry.name} is missing or damaged; run `make datasets SET={manifest_path.stem}`"
            )
    folder.mkdir(parents=True, exist_ok=True)
    for case in manifest.cases:
        write_case(voxnav, case, meshes / case.file, folder / f"{case.name}.vnav")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m voxnav.game_levels", description=__doc__)
    parser.add_argument("voxnav", type=Path, help="the voxnav command")
    parser.add_argument("manifest", type=Path, help="such as datasets/game-levels.toml")
    parser.add_argument("meshes", type=Path, help="the folder that holds the manifest's files")
    parser.add_argument("folder", type=Path, help="where to write each CASE.vnav and CASE.3dscen")
    args = parser.parse_args()
    try:
        write_cases(args.voxnav, args.manifest, args.meshes.expanduser(), args.folder)
    except subprocess.CalledProcessError as failure:
        return failure.returncode
    except (FetchError, OSError) as failure:
        print(f"game levels: {failure}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
