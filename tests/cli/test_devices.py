"""Choosing a device: testing it, passing over a faulty one, caching verdicts, and baking with none."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from command import voxnav

ROOT = Path(__file__).resolve().parents[2]
CRYPT = [ROOT / "examples/levels/crypt.obj", "--voxel-size", 1, "--preset", "crawler"]
FLOW = ["flow", "open.npy", "--to", "1,1,1", "--json"]
NO_MEMORY, OUT_OF_RESOURCES = "-4", "-5"
RUSTICL = {"OCL_ICD_VENDORS": "rusticl.icd", "RUSTICL_ENABLE": "llvmpipe"}

needs_rusticl = pytest.mark.skipif(not Path("/etc/OpenCL/vendors/rusticl.icd").exists(), reason="Mesa has no rusticl")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOXNAV_CACHE", str(tmp_path / "cache"))
    np.save("open.npy", np.zeros((9, 9, 9), np.uint8))


@pytest.fixture
def no_driver(tmp_path):
    (tmp_path / "vendors").mkdir()
    return {"OCL_ICD_VENDORS": str(tmp_path / "vendors")}


def faulty(devices=1, **faults):
    """The environment for PoCL with a faulty GPU as device 0. A second device is a sound CPU."""
    return {
        "LD_PRELOAD": str(Path(os.environ["VOXNAV"]).parent / "tests/faulty_device.so"),
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        "OCL_ICD_VENDORS": "pocl.icd",
        "POCL_DEVICES": " ".join(["pthread"] * devices),
        **{f"FAULTY_{name.upper()}": value for name, value in faults.items()},
    }


def uncached(**faults):
    """Storing a compiled program takes PoCL longer than testing it."""
    return faulty(**faults) | {"VOXNAV_CACHE": "off"}


def bake(environment, *flags):
    done = voxnav("bake", *CRYPT, "--json", *flags, environment=environment)
    return json.loads(done.stdout), done.stderr


def counts(facts):
    return facts["solid"], facts["passable"], facts["pieces"]


def right_counts():
    return counts(bake({}, "--device", "none")[0])


def bake_kernels(kernel_set):
    files = [ROOT / "kernels/voxelise.cl", *(ROOT / "kernels" / kernel_set).glob("*.cl")]
    sources = "".join(file.read_text() for file in sorted(files) if file.stem != "flow")
    return [(kernel_set, name) for name in re.findall(r"kernel void (\w+)", sources)]


@pytest.mark.parametrize(("kernel_set", "kernel"), bake_kernels("cpu") + bake_kernels("gpu"))
def test_a_fault_in_any_kernel_is_found(kernel_set, kernel):
    done = voxnav("bake", "open.npy", "--kernels", kernel_set, environment=uncached(kernel=kernel), status=3)
    assert "Faulty computes wrong" in done.stderr


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ({"kernel": "voxelise_triangles"}, "computes wrong voxels for a mesh"),
        ({"version": "OpenCL 1.1 Mesa 22.3.6"}, "lacks OpenCL 1.2"),
        ({"from": "VN_FIXED_BITS = 12", "to": "VN_FIXED_BITS = ?"}, "could not compile"),
        ({"from": "turn < turns", "to": "turn < 65535"}, "does not run long loops"),
        ({"kernel": "voxelise_triangles", "error": OUT_OF_RESOURCES}, "failed to run a kernel"),
        ({"kernel": "long_loop", "error": NO_MEMORY}, "does not have enough memory"),
    ],
)
def test_a_faulty_device_is_passed_over_for_the_next(faults, reason):
    facts, notes = bake(uncached(devices=2, **faults))
    assert f"note: OpenCL device 0 is passed over: Faulty {reason}" in notes
    assert (facts["device_type"], facts["kernels"], counts(facts)) == ("cpu", "cpu", right_counts())


def test_with_only_a_faulty_device_the_library_bakes_unless_one_was_asked_for():
    environment = uncached(version="OpenCL 1.1")
    done = voxnav("flow", *CRYPT, "--to", "20,9,24", "--snap", 9, environment=environment)
    assert done.stderr.count("passed over") == done.stderr.count("--device none") == 1
    assert "lacks OpenCL 1.2" in voxnav("bake", *CRYPT, "--device", "gpu", environment=environment, status=3).stderr
    assert "fails: Faulty lacks OpenCL 1.2" in voxnav("devices", environment=environment, status=3).stdout


def test_a_device_that_is_named_is_used_with_a_warning():
    environment = uncached(kernel="voxelise_triangles")
    facts, notes = bake(environment, "--device", "faulty", "-o", "a.vnav")
    assert re.search("warning: Faulty computes wrong .* results may be wrong", notes)
    assert (facts["device"], facts["solid"]) == ("Faulty", 0)
    assert counts(bake({}, "--device", "none", "-o", "a.vnav")[0]) == right_counts()  # the file is not up to date

    facts, notes = bake(uncached(version="OpenCL 1.1"), "--device", 0)
    assert "warning: Faulty lacks OpenCL 1.2" in notes
    assert (facts["device"], counts(facts)) == ("Faulty", right_counts())


@pytest.mark.parametrize(
    "faults", [{"kernel": "flow_round"}, {"from": "job.edge : job.corner", "to": "job.edge : job.corner + 1"}]
)
def test_wrong_flow_kernels_are_passed_over(faults):
    done = voxnav(*FLOW, environment=uncached(**faults))
    assert "as with --no-opencl, because Faulty" in done.stderr
    facts, right = json.loads(done.stdout), json.loads(voxnav(*FLOW, "--no-opencl").stdout)
    assert (facts["device"], facts["costliest"]) == (None, right["costliest"])
    voxnav(*FLOW, "--device", "gpu", environment=uncached(**faults), status=3)


def test_verdicts_are_cached_for_each_driver_but_errors_are_not():
    def device(status=0, **faults):
        done = voxnav("bake", "open.npy", "--json", environment=faulty(**faults), status=status)
        return status or json.loads(done.stdout)["device"]

    kernel = "voxelise_triangles"
    assert device(kernel=kernel, error=NO_MEMORY, status=3)
    assert device(kernel=kernel, error=OUT_OF_RESOURCES) == "libvoxnav"
    assert device() == "Faulty"
    assert device(kernel=kernel) == "Faulty"  # it is not tested again

    for file in Path("cache/kernels").glob("*.verdict*"):
        file.write_bytes(file.read_bytes()[:-1] + b"x")
    assert device(kernel=kernel) == "libvoxnav"
    assert device() == "libvoxnav"
    assert device(driver="2.0") == "Faulty"


def test_a_cache_that_cannot_be_written_is_harmless():
    bake({})
    for file in Path("cache/kernels").glob("*.verdict*"):
        file.unlink()
        file.mkdir()
    facts, notes = bake({})
    assert (facts["kernels"] != "none", notes) == (True, "")


@needs_rusticl
def test_llvmpipe_is_passed_over_but_bakes_the_crypt_rightly_when_named():
    facts, notes = bake(RUSTICL)
    assert "does not run long loops" in notes and facts["device"] == "libvoxnav"
    facts, notes = bake(RUSTICL, "--device", "rusticl")
    assert "computes wrong" not in notes
    assert (facts["platform"], counts(facts)) == ("rusticl", right_counts())


@needs_rusticl
def test_a_struct_parameter_that_rusticl_does_not_copy_is_found():
    copying = re.search(
        r"const vn_span whole,(.*?)vn_span span = whole;", (ROOT / "kernels/triangle.h").read_text(), re.S
    )
    environment = uncached(**{"from": copying[0], "to": f"vn_span span,{copying[1]}"}) | RUSTICL
    facts, notes = bake(environment, "--device", 0)
    if not facts["driver"].startswith("22."):
        pytest.skip("only Mesa 22 is known to have this fault")
    assert "computes wrong voxels for a mesh" in notes and counts(facts) != right_counts()


def test_with_no_driver_fields_are_the_same(no_driver):
    names = ["solid", "passable", "wall-distance", "clearance"]
    asks = [f"--field={name}={name}.npy" for name in names]
    fields = []
    for environment in no_driver, {"VOXNAV_CACHE": "off"}:
        facts, notes = bake(environment, *asks)
        assert ("--device none" in notes) == (facts["kernels"] == "none") == (environment is no_driver)
        fields.append([np.load(f"{name}.npy") for name in names])
    assert np.allclose(*fields, rtol=1e-6, atol=0)


def test_with_no_driver_a_benchmark_is_run_and_reported(no_driver):
    flags = ["--variants", "fastest", "--first", 3, "--repetitions", 1, "-o", "run"]
    assert "--device none" in voxnav("bench", *CRYPT, *flags, environment=no_driver).stderr
    assert json.loads(Path("run/run.json").read_text())["machine"]["opencl"]["device"] == "libvoxnav"
    voxnav("report", "run", environment=no_driver)


def test_no_device_can_be_asked_for(no_driver):
    assert bake(no_driver, "--device", "none")[1] == ""
    assert "runs no kernels" in voxnav("bake", *CRYPT, "--device", "none", "--kernels", "gpu", status=2).stderr
    assert not voxnav(*FLOW, "--radius", 1, "--no-opencl", environment=no_driver).stderr


@pytest.mark.parametrize("kernel", ["keep_standing", "rank_standing", "keep_fitting"])
def test_wrong_walker_kernels_are_passed_over(kernel):
    walker = ["bake", CRYPT[0], "--preset", "balanced", "--json"]
    done = voxnav(*walker, environment=uncached(kernel=kernel))
    assert "as with --device none, because Faulty computes wrong ground for a walker" in done.stderr
    assert counts(json.loads(done.stdout)) == counts(json.loads(voxnav(*walker, "--device", "none").stdout))
    if kernel == "keep_fitting":
        voxnav(*walker, "--device", "gpu", environment=uncached(kernel=kernel), status=3)
