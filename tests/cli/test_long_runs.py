"""Limits, cold caches, resuming, shards and merging."""

import csv
import json
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from command import voxnav

VARYING = ("time_us", "probe_us", "cycles", "instructions", "cache_misses", "branch_misses")
SWEEP = [
    "maze.3dmap",
    '=a,"b".3dmap',
    "--variants",
    "simd,boost",
    "--weights",
    "1,1.5",
    "--first",
    9,
    "--repetitions",
    2,
]


def rows(folder):
    with Path(folder, "queries.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def work(folder):
    return [{key: value for key, value in row.items() if key not in VARYING} for row in rows(folder)]


def record(folder, name="run.json"):
    return json.loads(Path(folder, name).read_text())


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Two levels, an unsplit run of them, and two shards."""
    folder = tmp_path_factory.mktemp("sweep")
    voxnav("generate", "maze", "--size", "21,21,21", "--seed", 1, "--queries", 9, "-o", "maze.3dmap", cwd=folder)
    (folder / SWEEP[1]).write_text("voxel 9 5 2\n4 0 0\n")
    voxnav("bench", *SWEEP, "-o", "whole", cwd=folder)
    for index in 1, 2:
        voxnav("bench", *SWEEP, "-o", f"shard-{index}", "--shard", f"{index}/2", cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def copy(made, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(made, tmp_path / "copy"))


def kill_after(turns):
    """Kills a run once it has begun that many repetitions, and two passes of the last."""
    ours, theirs = socket.socketpair()
    words = [os.environ["VOXNAV"], "bench", *map(str, SWEEP), "-o", "out"]
    environment = os.environ | {"VOXNAV_TURNS": str(theirs.fileno())}
    with ours, subprocess.Popen(words, env=environment, pass_fds=[theirs.fileno()], stdout=subprocess.DEVNULL) as run:
        theirs.close()
        left = 6
        while left:
            turns -= ours.recv(1) == b"r"
            left -= turns <= 0
            if left:
                ours.sendall(b"g")
        run.send_signal(signal.SIGKILL)
        assert ours.recv(1) == b""  # so the timing process, which holds the socket too, has died with it


def test_a_killed_run_keeps_its_work_and_resumes():
    kill_after(4)
    first_level = rows("out/unfinished")
    assert len(first_level) == 3 * 9 * 2
    assert "--resume" in voxnav("bench", *SWEEP, "-o", "out", status=2).stderr
    assert "its options" in voxnav("bench", *SWEEP, "-o", "out", "--resume", "--cold", status=2).stderr
    assert "its agent" in voxnav("bench", *SWEEP, "-o", "out", "--resume", "--max-wall", 9, status=2).stderr
    for others in [SWEEP[0]], [SWEEP[0], SWEEP[0]]:  # neither may cost the second level its journal
        assert "its levels" in voxnav("bench", *others, *SWEEP[2:], "-o", "out", "--resume", status=2).stderr
    for torn in "queries.csv", "work/journal":
        with Path("out/unfinished", torn).open("a") as file:
            file.write("torn,")
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(b"g" * 1000)
        turns = {"environment": {"VOXNAV_TURNS": str(theirs.fileno())}, "pass_fds": [theirs.fileno()]}
        voxnav("bench", *SWEEP, "-o", "out", "--resume", **turns)
        assert ours.recv(1000) == b"r" + b"p" * 7  # two passes were left, of four turns each
    assert work("out") == work("whole") and rows("out")[: len(first_level)] == first_level
    assert len(record("out", "benchmarks.json")["benchmarks"]) == len(record("whole", "benchmarks.json")["benchmarks"])
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "benchmarks.json",
        "positions",
        "queries.csv",
        "run.json",
    ]


def test_resuming_a_finished_run_changes_nothing():
    before = Path("whole/queries.csv").read_bytes()
    assert "has finished" in voxnav("bench", *SWEEP, "-o", "whole", "--resume").stderr
    assert "its levels" in voxnav("bench", *SWEEP[1:], "-o", "whole", "--resume", status=2).stderr
    assert Path("whole/queries.csv").read_bytes() == before and not Path("whole/unfinished").exists()


def test_resuming_warns_of_a_label_that_it_cannot_give():
    assert "--label" not in voxnav("bench", *SWEEP, "-o", "whole", "--resume").stderr
    assert "--label is ignored" in voxnav("bench", *SWEEP, "-o", "whole", "--resume", "--label", "v2").stderr


def compress_rows(folder):
    subprocess.run(["gzip", Path(folder, "queries.csv")], check=True)


def test_compressed_rows_are_compared_and_plotted_like_plain_ones():
    def outputs():
        voxnav("history", "whole", "--export", "action.json", "-o", "plots")
        voxnav("report", "whole", "--figures", "ranking")
        files = [Path(name).read_text() for name in ("action.json", "whole/report.html")]
        return [voxnav("compare", "plain", "whole").stdout, *files]

    shutil.copytree("whole", "plain")
    expected = outputs()
    compress_rows("whole")
    assert outputs() == expected


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: data[2:], lambda data: data[:-8] + bytes(8)])
def test_damaged_compressed_rows_are_refused(damage):
    compress_rows("whole")
    path = Path("whole/queries.csv.gz")
    path.write_bytes(damage(path.read_bytes()))
    assert f"{path}: the file cannot be decompressed" in voxnav("compare", "whole", "whole", status=2).stderr


def test_merging_and_resuming_ask_for_compressed_rows_to_be_decompressed():
    compress_rows("shard-2")
    refusal = voxnav("merge", "shard-1", "shard-2", "-o", "merged", status=2).stderr
    assert "shard-2/queries.csv.gz" in refusal and "gunzip" in refusal
    kill_after(4)
    compress_rows("out/unfinished")
    assert "gunzip" in voxnav("bench", *SWEEP, "-o", "out", "--resume", status=2).stderr
    subprocess.run(["gunzip", "out/unfinished/queries.csv.gz"], check=True)
    voxnav("bench", *SWEEP, "-o", "out", "--resume")
    assert work("out") == work("whole")


def test_a_compressed_run_is_replaced_only_with_overwrite():
    compress_rows("whole")
    assert "has finished" in voxnav("bench", *SWEEP, "-o", "whole", "--resume").stderr
    assert "--overwrite" in voxnav("merge", "shard-1", "shard-2", "-o", "whole", status=2).stderr
    voxnav("merge", "shard-1", "shard-2", "-o", "whole", "--overwrite")
    assert [path.name for path in Path("whole").glob("queries.*")] == ["queries.csv"]


def test_merged_shards_are_the_unsplit_run():
    voxnav("merge", "shard-2", "shard-1", "-o", "merged")
    assert work("merged") == work("whole")
    assert sorted(row["time_us"] for row in rows("merged")) == sorted(
        row["time_us"] for row in rows("shard-1") + rows("shard-2")
    )
    for merged, whole in zip(record("merged")["levels"], record("whole")["levels"], strict=True):
        assert merged["queries"] == whole["queries"]
        assert merged["heuristics"][0]["mean"] == pytest.approx(whole["heuristics"][0]["mean"])
        expanded = [{each["setting"]: each["mean_expanded"] for each in level["results"]} for level in (merged, whole)]
        assert expanded[0] == expanded[1]
    assert "shard" not in record("merged") and "--shard" not in record("merged")["command"]
    assert "--overwrite" in voxnav("merge", "shard-1", "shard-2", "-o", "merged", status=2).stderr


@pytest.mark.parametrize(
    ("shards", "edit", "cause"),
    [
        (["shard-2"], None, "shard 1/2 is missing"),
        (["shard-1", "shard-1"], None, "both shard 1/2"),
        (["shard-1", "whole"], None, "not a shard"),
        (None, ("run.json", '"seed": "1"', '"seed": "2"'), "differ in their options"),
        (None, ("run.json", '"hash": "', '"hash": "0'), "differ in their levels"),
        (None, ("run.json", '"complete"', '"running"'), "has not finished"),
        (None, ("run.json", '"levels"', '"lost"'), "a value is missing"),
        (None, ("queries.csv", ",found,", ",lost,"), "queries.csv:2: the row is damaged"),
        (None, ("queries.csv", "boost", "bucket"), "not the row"),
    ],
)
def test_merge_refuses(shards, edit, cause):
    if edit:
        path = Path("shard-2", edit[0])
        path.write_text(path.read_text().replace(*edit[1:]))
    assert cause in voxnav("merge", *(shards or ["shard-1", "shard-2"]), "-o", "merged", status=2).stderr
    assert not Path("merged").exists()


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/2/3", "1/10"])
def test_a_bad_shard_is_refused(shard):
    assert "shard" in voxnav("bench", *SWEEP, "-o", "out", "--shard", shard, status=2).stderr


@pytest.mark.parametrize(("flag", "status"), [("--query-time=1e-6", "timeout"), ("--query-memory=1K", "out_of_memory")])
def test_a_limit_is_an_outcome(flag, status):
    words = ["maze.3dmap", "--variants", "simd,boost,oracle", "--repetitions", 1, flag]
    assert "not ranked" in voxnav("bench", *words, "-o", "out", "--shard", "1/1").stdout
    voxnav("merge", "out", "-o", "merged")
    assert work("merged") == work("out") and len(rows("out")) == 27
    assert {(row["status"], row["time_us"], row["verdict"]) for row in rows("out")} == {(status, "", "unverified")}
    (level,) = record("merged")["levels"]
    assert [result[status] for result in level["results"]] == [9] * 3 and not level["advice"][0]["setting"]


def test_without_the_oracle_a_published_cost_decides():
    wall = "".join(f"20 {y} {z}\n" for y in range(39) for z in range(40))
    Path("wall.3dmap").write_text(f"voxel 41 40 40\n{wall}")
    ends = "19 0 20 21 0 20"
    Path("wall.3dmap.3dscen").write_text(f"version 1\nwall.3dmap\n{ends} 80.00000000 1\n{ends} 0 0\n")
    words = ["bench", "wall.3dmap", "--variants", "simd", "--repetitions", 1, "--oracle-time", 1e-6, "--overwrite"]
    assert "UNVERIFIED on 1" in voxnav(*words, "-o", "out").stdout
    assert [(row["verdict"], row["oracle_cost"]) for row in rows("out")] == [("right", ""), ("unverified", "")]
    Path("wall.3dmap.3dscen").write_text(f"version 1\nwall.3dmap\n{ends} 79.00000000 1\n")
    assert "not optimal" in voxnav(*words, "-o", "wrong", status=1).stderr


def test_cold_caches_come_beside_warm_ones():
    voxnav("bench", "maze.3dmap", "--variants", "simd", "--first", 2, "--repetitions", 2, "--cold", "-o", "out")
    passes = [(row["cache"], row["process"]) for row in rows("out")[::2]]
    assert passes == [("warm", "0"), ("warm", "1"), ("cold", "0"), ("cold", "1")]
    assert record("out")["levels"][0]["results"][0]["cold"]["mean_us"] > 0
    assert all(bool(row["cycles"]) <= record("out")["machine"]["hardware_counters"] for row in rows("out"))


def test_only_the_real_warframe_map_has_a_group(public_data):
    shutil.copy("maze.3dmap", "A1.3dmap")
    levels = [public_data / "warframe" / "Simple.3dmap", "A1.3dmap"]
    voxnav("bench", *levels, "--variants", "simd", "--first", 1, "--repetitions", 1, "-o", "out")
    assert [level["group"] for level in record("out")["levels"]] == ["Warframe: Simple and Complex", None]
