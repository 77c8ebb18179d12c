"""`voxnav bake` and `voxnav devices`, and the kernels under Oclgrind. test_bake.c checks their results."""

import json
import os
import re
import resource
import shutil
from pathlib import Path

import numpy as np
import pytest

from command import voxnav

IS_SANITISED = "ASAN_OPTIONS" in os.environ


def bake(level, *flags, **options):
    return json.loads(voxnav("bake", level, "--json", *flags, **options).stdout)


def write_level(folder, size, solids):
    path = folder / "level.3dmap"
    path.write_text("".join(f"{' '.join(map(str, row))}\n" for row in [("voxel", *size), *solids]))
    return path


@pytest.fixture
def wall(tmp_path):
    """A room of 9 × 4 × 3, cut in two at x = 2."""
    return write_level(tmp_path, (9, 4, 3), [(2, y, z) for y in range(4) for z in range(3)])


def test_a_flat_level_says_why_a_wide_agent_fits_nowhere(tmp_path):
    flat = write_level(tmp_path, (9, 9, 1), [(0, 0, 0)])
    assert "--boundary open" in voxnav("bake", flat, "--radius", 1).stderr
    assert not voxnav("bake", flat, "--radius", 1, "--boundary", "open").stderr


def test_memory_is_told_in_the_units_of_the_flag(tmp_path):
    level = write_level(tmp_path, (2048, 2048, 1), [(0, 0, 0)])
    words = [level, "--field", f"wall-distance={tmp_path / 'wall.npy'}", "--kernels", "gpu", "--memory-limit"]
    refusal = voxnav("bake", *words, "8M", status=3).stderr
    assert "limit of 8 MB" in refusal
    bake(*words, re.search(r"needs (\d+) MB", refusal)[1])
    assert bake(level, "--dry-run") == bake(level, "--dry-run", "--memory-limit", "1G")


def test_fields_are_written_in_world_units(wall, tmp_path):
    names = ["solid", "passable", "wall-distance", "clearance"]
    asks = [f"--field={name}={tmp_path / name}.npy" for name in names]
    facts = bake(wall, *asks, "--voxel-size", 2, "--radius", 2)
    solid, passable, distance, clearance = (np.load(tmp_path / f"{name}.npy") for name in names)
    assert (solid.dtype, distance.dtype, distance.shape) == (np.uint8, np.float32, (3, 4, 9))
    assert solid[1, 1].tolist() == [0, 0, 1, 0, 0, 0, 0, 0, 0]
    assert distance[1, 1].tolist() == [3, 1, 0, 1, 3, 5, 7, 9, 11]
    assert clearance[1, 1].tolist() == [1, 1, 0, 1, 3, 3, 3, 3, 1]
    assert np.array_equal(passable, clearance >= 2)
    assert (facts["size"], facts["voxel_size"], facts["solid"], facts["passable"]) == ([9, 4, 3], 2, 12, 8)
    assert 0 < sum(facts["stages_ms"].values()) <= facts["bake_ms"]


def test_connected_components_are_counted(wall):
    assert "in 2 connected components" in voxnav("bake", wall).stdout
    assert bake(wall, "--radius", 1)["pieces"] == 1
    assert "no voxel is passable" in voxnav("bake", wall, "--radius", 9).stderr


@pytest.mark.parametrize(("max_wall", "voxel_size", "is_thin"), [(2.7, 1, True), (2.8, 1, False), (2.7, 0.5, False)])
def test_a_thin_band_is_warned_of(wall, max_wall, voxel_size, is_thin):
    done = voxnav("bake", wall, "--radius", 1, "--max-wall", max_wall, "--voxel-size", voxel_size)
    assert ("band is thin" in done.stderr) == is_thin


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--field", "solid"], 2, "NAME=FILE.npy"),
        (["--field", "clearence=a.npy"], 2, "clearance"),
        (["--field", "solid=a.npy", "--field", "solid=b.npy"], 2, "twice"),
        (["--field", "solid=a.npy", "--field", "passable=a.npy"], 2, "both"),
        (["--field", "solid=missing/a.npy"], 2, "missing/a.npy"),
        (["--field", "clearance=/dev/full"], 3, "/dev/full"),
        (["--kernels", "tpu"], 2, "tpu"),
        (["--device", "abacus"], 3, "abacus"),
        (["--memory-limit", "1K"], 3, "too low"),
    ],
)
def test_what_cannot_be_done_is_explained(wall, tmp_path, flags, status, cause):
    assert cause in voxnav("bake", wall, *flags, status=status, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == [wall]


def test_with_no_driver_it_says_how_to_get_one(wall, tmp_path):
    (tmp_path / "vendors").mkdir()
    for words in ["bake", wall, "--device", "cpu"], ["devices"]:
        done = voxnav(*words, status=3, environment={"OCL_ICD_VENDORS": str(tmp_path / "vendors")})
        assert "pocl-opencl-icd" in done.stderr


def test_devices_marks_the_one_that_bakes(wall):
    (marked,) = (line for line in voxnav("devices").stdout.splitlines() if line.startswith("*"))
    assert bake(wall, "--device", marked.split()[1])["device"] == bake(wall)["device"]
    assert bake(wall)["device"] in marked


def test_the_cache_is_used_and_survives_damage(wall, tmp_path):
    environment = {"VOXNAV_CACHE": str(tmp_path / "cache")}
    bake(wall, environment=environment)
    (file,) = Path(tmp_path, "cache", "kernels").glob("*.program*")
    whole, first = file.read_bytes(), file.stat().st_ino
    bake(wall, environment=environment)
    assert file.stat().st_ino == first
    middle = len(whole) // 2
    for damaged in b"", whole[:middle], b"\xff" * 64, whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]:
        file.write_bytes(damaged)
        assert bake(wall, "--radius", 1, environment=environment)["passable"] == 8
        assert file.read_bytes() != damaged


@pytest.mark.skipif(IS_SANITISED, reason="sanitisers reserve more memory than this")
def test_a_billion_voxels_fit_in_a_gigabyte(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))

    level = write_level(tmp_path, (1024, 1024, 1024), [(1020, 1020, 1020)])
    # Each of PoCL's threads has a stack that counts against the limit.
    facts = bake(level, "--max-wall", 1, "--device=cpu", preexec_fn=limit, environment={"POCL_MAX_PTHREAD_COUNT": "2"})
    assert facts["passable"] == 26


@pytest.mark.skipif(IS_SANITISED, reason="the kernels are not sanitised, and the level is large")
def test_indices_pass_32_bits(tmp_path):
    level = write_level(tmp_path, (2048, 2048, 1030), [(5, 5, 5), (2040, 2040, 1027)])
    facts = bake(level, "--max-wall", 1)
    assert (facts["passable"], facts["pieces"]) == (52, 2)


@pytest.mark.skipif(not shutil.which("oclgrind"), reason="Oclgrind is not installed")
@pytest.mark.skipif(IS_SANITISED, reason="Oclgrind and ASan each want to be loaded first")
@pytest.mark.parametrize("kernels", ["cpu", "gpu"])
@pytest.mark.parametrize(
    ("size", "flags"),
    [
        ((197, 2, 2), ["--radius", 0.7, "--max-wall", 1.6, "--boundary", "open"]),
        ((3, 120, 2), ["--radius", 22, "--max-wall", 50, "--shape", "box", "--boundary", "open"]),
        ((2, 30, 35), ["--radius", 0.7, "--max-wall", 2.45, "--memory-limit", "16K"]),
    ],
)
def test_kernels_are_clean_under_oclgrind(tmp_path, kernels, size, flags):
    solids = np.random.default_rng(1).integers(size, size=(9, 3)).tolist()
    level, log = write_level(tmp_path, size, solids), tmp_path / "log"
    oclgrind = ["oclgrind", "--data-races", "--uniform-writes", "--check-api", "--compute-units", "3", "--log", log]
    fields = {}
    for name, wrapper in ("real", []), ("simulated", oclgrind):
        asks = [f"--field={field}={tmp_path / field}.npy" for field in ("passable", "clearance")]
        facts = bake(level, *flags, *asks, "--kernels", kernels, wrapper=wrapper)
        fields[name] = [np.load(tmp_path / f"{field}.npy") for field in ("passable", "clearance")]
    assert "Oclgrind" in facts["device"]
    assert log.read_text() == ""
    assert np.allclose(fields["real"], fields["simulated"], rtol=1e-6, atol=0)
