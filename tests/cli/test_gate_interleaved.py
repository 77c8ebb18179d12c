"""`voxnav compare --interleave` on two levels and two plug-ins, and its rounds."""

import json
from pathlib import Path

import pytest

from command import voxnav
from edited_levels import FLIER, commit, git, verdict, write_level
from plugins import plugin
from voxnav.history.series import read_histories

SMALL = [*FLIER, "--sample", 8, "--repetitions", 2]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_level("crypt.obj")


def test_a_level_is_interleaved_with_its_last_commit():
    git("init")
    commit()
    Path(write_level("crypt.obj", "litter", "seal")).chmod(0o755)
    found = verdict("--interleave", "HEAD:crypt.obj", "crypt.obj", "-o", "both", "--", *SMALL, status=1)
    assert (found["old"], found["new"], found["interleaved"]) == ("HEAD:crypt.obj", "crypt.obj", True)
    assert [timing["benchmark"] for timing in found["times"]] == ["crypt/fastest"]
    assert {path["kind"] for path in found["paths"]} == {"blocked"}
    assert verdict("both/old", "both/new", status=1) == found


def along_x(name, share=1, set_up_status=None):
    set_up = f"static vn_status set_up(vn_plugin_level *level, vn_error *error) {{ return {set_up_status}; }}"
    code = f"""static double estimate(const vn_plugin_level *level, vn_voxel from, vn_voxel to) {{
            return {share} * llabs(to.x - from.x);
        }}
        VN_PLUGIN(.name = "{name}", .estimate = estimate, .set_up = {"set_up" if set_up_status else "NULL"});"""
    return plugin(set_up * bool(set_up_status) + code, name)[1]


def test_plugins_of_different_names_are_compared_with_each_other():
    along_x("good"), along_x("weak", 0.5)
    found = verdict("--interleave", "good.so", "weak.so", "--", "crypt.obj", *SMALL, status=1)
    failed = [finding for finding in found["findings"] if finding["fails"]]
    assert {finding["benchmark"] for finding in failed} == {"crypt/fastest/heuristic=weak"}
    assert failed[0]["text"].startswith("expanded rose")
    assert verdict("--interleave", "good.so", "weak.so", "--limits", "work=1000", "--", "crypt.obj", *SMALL)["passed"]


def test_only_the_plugins_own_searches_are_judged():
    """A plug-in with a set-up brings a built-in search with it, to pay back against."""
    git("init")
    git("add", along_x("mine", set_up_status="VN_OK"))
    commit()
    found = verdict("--interleave", "HEAD:mine.so", along_x("mine"), "--", "crypt.obj", *SMALL, "--heuristic", "zero")
    assert [timing["benchmark"] for timing in found["times"]] == ["crypt/fastest/heuristic=mine"]


def test_plugins_that_decline_the_level_do_not_pass():
    declining = along_x("mine", set_up_status="VN_BAD_ARGUMENT")
    refusal = voxnav("compare", "--interleave", declining, declining, "--", "crypt.obj", *SMALL, status=2).stderr
    assert "no benchmark in common" in refusal


def test_a_side_that_fails_is_named_and_the_other_stops_quietly():
    sides = [along_x("good"), along_x("bad", set_up_status="VN_BAD_FILE")]
    said = voxnav("compare", "--interleave", *sides, "--", "crypt.obj", *SMALL, status=2).stderr.splitlines()
    assert said == [
        "voxnav: the plug-in bad could not set up: it gave no reason",
        "voxnav: bench on the new side (bad.so) failed with exit status 2",
    ]


@pytest.mark.parametrize(("max_time", "repetitions"), [(1000, 32), (0, 2)])
def test_rounds_are_added_while_the_verdict_is_unsure(max_time, repetitions):
    undecidable = ["--threshold", 0, "--alpha", 1e-200, "--json", "-"]
    words = ["--interleave", "crypt.obj", "crypt.obj", "--max-time", max_time, "-o", "both", "--", *SMALL]
    shown = voxnav("compare", *undecidable, *words).stdout
    found = json.loads(shown)
    assert (found["repetitions"], found["times"][0]["verdict"]) == (repetitions, "unsure")
    assert voxnav("compare", *undecidable, "both/old", "both/new").stdout == shown
    (history,) = read_histories(Path("both"))
    assert [len(point.benchmark.times) for points in history.series.values() for point in points] == [repetitions] * 2


def test_kept_runs_are_replaced_only_on_request():
    words = ["--interleave", "crypt.obj", "crypt.obj", "-o", "both", "--", *SMALL]
    verdict(*words)
    assert "pass --overwrite after --" in voxnav("compare", *words, status=2).stderr
    assert verdict(*words, "--overwrite", "--repetitions", 3) == verdict("both/old", "both/new")
    assert verdict("both/old", "both/new")["repetitions"] == 3


def test_bench_nav_is_interleaved():
    words = ["crypt.obj", write_level("tomb.obj", "screen"), "--", *SMALL, "--only", "slices,crowd"]
    found = verdict("--interleave", "--nav", *words)
    assert found["interleaved"] and "tomb/crowd-update/slowest 1%" in [timing["benchmark"] for timing in found["times"]]


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        ("HEAD crypt.obj", "HEAD is a build of voxnav, but crypt.obj is a level"),
        ("HEAD HEAD", "for a level in that revision, write HEAD:FILE"),
        ("HEAD:tomb.obj crypt.obj", "HEAD:tomb.obj is neither a file nor a file in git"),
        ("cript.obj crypt.obj", "cript.obj is neither a file nor a revision"),
    ],
)
def test_sides_that_cannot_be_compared_are_refused(sides, cause):
    git("init")
    commit()
    assert cause in voxnav("compare", "--interleave", *sides.split(), status=2).stderr
