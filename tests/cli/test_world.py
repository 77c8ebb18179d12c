"""A world's description and baked file, in the commands that take a level."""

import json
import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from command import facts, voxnav

LEVELS = Path(__file__).resolve().parents[2] / "examples" / "levels"
ACROSS = ["--from", "4,0.5,6", "--to", "22,0.5,6", "--snap", 1]


@pytest.fixture
def world():
    description = json.loads((LEVELS / "crypt.json").read_text())
    description["volumes"][0]["voxel_size"] = 0.4
    description["agents"][1]["max_wall"] = 1
    description["portals"][0]["closed"] = False
    return description


def write(tmp_path, description, **how):
    shutil.copy(LEVELS / "crypt.obj", tmp_path)
    (tmp_path / "w.json").write_text(json.dumps(description, indent=1, ensure_ascii=False), **how)
    return tmp_path / "w.json"


def test_each_agent_has_the_space_that_it_would_have_alone(world, tmp_path):
    baked = facts("bake", write(tmp_path, world), "-o", tmp_path / "w.vnav")
    assert (baked["rooms"], baked["portals"], baked["skipped"]) == (2, 1, False)
    for agent, flags in zip(baked["agents"], (["--radius=0.3"], ["--radius=0.2", "--max-wall=1"]), strict=True):
        alone = [LEVELS / "crypt.obj", "--voxel-size=0.4", "--keep-inside", *flags]
        assert agent["passable"] == facts("bake", *alone)["passable"]
        for level in "w.json", "w.vnav":
            cost = facts("path", tmp_path / level, "--for", agent["name"], *ACROSS)["cost"]
            assert cost == pytest.approx(facts("path", *alone, *ACROSS)["cost"])
    assert (tmp_path / "w.vnav").read_bytes().count(b"SOLD") == 1
    assert facts("bake", tmp_path / "w.vnav")["agents"] == baked["agents"]
    assert facts("bake", tmp_path / "w.json", "--dry-run")["size"] == baked["size"]


def test_a_path_tells_its_rooms_and_a_closed_door_stops_everyone(world, tmp_path):
    world["rooms"][1]["name"] = world["portals"][0]["to"] = "Gräber <b>"
    words = ["path", write(tmp_path, world), *ACROSS]
    passages = facts(*words, "--for=bat")["passages"]
    assert [(item["kind"], item["name"]) for item in passages] == [
        ("room", "hall"),
        ("portal", "door"),
        ("room", "Gräber <b>"),
    ]
    assert passages[1]["position"][0] == pytest.approx(17)
    assert ": Gräber <b>\n" in voxnav(*words, "--for=bat").stdout
    world["portals"][0]["closed"] = True
    write(tmp_path, world)
    for agent in "bat", "spider":
        assert facts(*words, "--for", agent, status=1)["status"] == "unreachable"
    world["links"] = [{"from": [15, 0.5, 6], "to": [19, 0.5, 6], "snap": 1}]
    write(tmp_path, world)
    assert len(facts(*words, "--for=spider")["links"]) == 1


def test_the_other_commands_take_a_world(world, tmp_path):
    world["regions"] = [{"centre": [8, 2, 6], "radius": 2, "cost": 3}]
    world["portals"][0]["closed"] = True
    voxnav("bake", write(tmp_path, world), "--prepare", "-o", tmp_path / "w.vnav")
    level = [tmp_path / "w.vnav", "--for=spider"]
    assert facts("bake", *level)["prepared_bytes"] > 0
    assert "baked in" in voxnav("bake", *level, "--prepare", "-o", tmp_path / "one.vnav").stderr
    alone = facts("bake", tmp_path / "one.vnav")
    assert (alone["pieces"], alone["prepared_bytes"] > 0) == (2, True)
    assert facts("range", *level, "--from=4,0.5,6", "--snap=1", "--allowance=3")["count"] > 50
    voxnav("verify", *level, "--first=10", "--variants=fastest,hierarchy")
    voxnav("simulate", *level, "--agents=3", "--obstacles=0", "-o", tmp_path / "a.csv")
    voxnav("view", *level, "-o", tmp_path / "a.obj")
    voxnav("bench", *level, "--variants=fastest", "--first=3", "--repetitions=1", "-o", tmp_path / "run")
    assert json.loads((tmp_path / "run" / "run.json").read_text())["levels"][0]["bake_flags"] == ["--for", "spider"]


def test_only_a_change_is_baked_again(world, tmp_path):
    words = ["bake", write(tmp_path, world), "-o", tmp_path / "w.vnav"]
    assert [facts(*words)["skipped"] for _ in range(2)] == [False, True]
    with (tmp_path / "crypt.obj").open("a") as mesh:
        mesh.write("f 1 2 7\n")
    assert [facts(*words)["skipped"] for _ in range(2)] == [False, True]
    assert not facts(*words, "--prepare")["skipped"]


def test_meshes_are_placed_and_leaks_come_with_plugs_to_paste(world, tmp_path):
    world = {"meshes": [{"file": "crypt.obj", "exclude": ["tower", "gallery"], "scale": 2, "offset": [100, 0, 0]}]} | {
        "volumes": [{"voxel_size": 1, "keep_inside": True}],
        "agents": [{"name": "bat"}],
    }
    warnings = voxnav("bake", write(tmp_path, world)).stderr
    world["volumes"][0]["plugs"] = json.loads(f"[{warnings.split('with the plugs')[1]}]")
    assert world["volumes"][0]["plugs"][0]["low"][0] == pytest.approx(141, abs=1.5)
    assert voxnav("bake", write(tmp_path, world)).stderr == ""
    assert facts("path", tmp_path / "w.json", "--from=108,3,12", "--to=144,3,12")["status"] == "found"


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["agents", 1, "radius"], "big", 'agents[1].radius: expected a number that is 0 or more, not "big"'),
        (["agents", 0, "raduis"], 1, "agents[0].raduis: unknown key; expected one of name, kind, preset"),
        (["agents", 1, "name"], "bat", "agents[1]: the world already has an agent named 'bat'"),
        (["agents", 0, "shape"], "cone", 'agents[0].shape: expected one of sphere, box, not "cone"'),
        (["agents", 0, "name"], None, "agents[0].name: this key is missing"),
        (["agents"], [], "agents: a world needs at least one agent"),
        (["agents"], {}, "agents: expected a list"),
        (["meshes", 0, "file"], "gone.obj", "meshes[0]: "),
        (["volumes"], [{}, {}], "volumes[0].bounds: this key is missing; each of several volumes needs its bounds"),
        (["volumes", 0, "tile"], 4, "volumes[0].tile: expected a tile size from 8 to 1024 voxels, not 4"),
        (["volumes", 0, "keep_reachable"], [[1, 2]], "volumes[0].keep_reachable[0]: expected three numbers"),
        (["volumes", 0, "keep_reachable"], [[400, 2, 2]], "volumes[0].keep_reachable[0]: nothing is reachable"),
        (["rooms", 0, "box", "high"], [-1, 1, 1], "rooms[0].box: "),
        (["portals", 0, "to"], "attic", "portals[0].to: there is no room named 'attic'"),
        (["portals", 0, "half_v"], [0, 1, 1], "portals[0]: "),
        (["regions"], [{"centre": [1, 1, 1]}], "regions[0]: a region needs either a box, or a centre and a radius"),
        (["links"], [{"from": [0, 0, 0], "to": [99, 0, 0]}], "links[0]: no agent can use the link"),
    ],
)
def test_a_mistake_is_named_by_file_key_and_cause(world, tmp_path, keys, value, message):
    place = world
    for key in keys[:-1]:
        place = place[key]
    place[keys[-1]] = value
    assert f"w.json: {message}" in voxnav("bake", write(tmp_path, world), status=2).stderr


def test_a_description_as_editors_save_it(world, tmp_path):
    plain = facts("bake", write(tmp_path, world))["agents"]
    assert facts("bake", write(tmp_path, world, encoding="utf-8-sig", newline="\r\n"))["agents"] == plain
    world["comment"] = "Gräber"
    for encoding in "utf-16", "cp1252":
        assert "save it as UTF-8" in voxnav("bake", write(tmp_path, world, encoding=encoding), status=2).stderr
    for text in '{\n"agents": [],\n}', '{\n"agents": [],\n"agents": []}':
        (tmp_path / "w.json").write_text(text)
        assert "w.json:3: not valid JSON" in voxnav("bake", tmp_path / "w.json", status=2).stderr


def test_flags_that_a_world_has_settled_are_refused(world, tmp_path):
    baked = tmp_path / "w.vnav"
    voxnav("bake", write(tmp_path, world), "-o", baked)
    assert "the world has bat, spider" in voxnav("path", baked, *ACROSS, status=2).stderr
    assert "no agent is named 'rat'" in voxnav("path", baked, *ACROSS, "--for=rat", status=2).stderr
    assert "only to a world" in voxnav("path", LEVELS / "crypt.obj", *ACROSS, "--for=rat", status=2).stderr
    for flag in "--radius=1", "--voxel-size=1", "--keep-inside", "--link=1,1,1:2,2,2":
        assert "does not apply" in voxnav("bake", baked, flag, status=2).stderr
    assert "would replace the world" in voxnav("bake", baked, "--for=bat", "-o", baked, status=2).stderr


def test_view_does_not_overwrite_a_mesh_of_the_description(world, tmp_path):
    words = ["view", write(tmp_path, world), "--for=bat", "-o", tmp_path / "crypt.obj"]
    assert "would overwrite" in voxnav(*words, status=2).stderr
    assert (tmp_path / "crypt.obj").read_bytes() == (LEVELS / "crypt.obj").read_bytes()


def test_idle_links_and_portals_are_pointed_out(world, tmp_path):
    world["links"] = [{"from": [6, 3, 6], "to": [22, 2.5, 6]}]
    world["portals"][0]["centre"][0] = 170
    done = voxnav("bake", write(tmp_path, world), "--json")
    assert [agent["links"] for agent in json.loads(done.stdout)["agents"]] == [1, 0]
    assert "portals[0]: the portal is outside the volume" in done.stderr


def test_a_save_that_is_cut_short_leaves_the_old_file(world, tmp_path):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    words = ["bake", write(tmp_path, world), "--device=none", "-o", tmp_path / "w.vnav"]
    voxnav(*words)
    before = (tmp_path / "w.vnav").read_bytes()
    done = subprocess.run(
        [os.environ["VOXNAV"], *words, "--prepare"], preexec_fn=limit_files, capture_output=True, check=False
    )
    assert done.returncode != 0
    assert b"w.vnav" in done.stderr
    assert [file.read_bytes() for file in tmp_path.glob("w.vnav*")] == [before]


@pytest.mark.parametrize("description", ["crypt.json", "guarded-crypt.json"])
def test_the_example_waits_for_the_door(tmp_path, description):
    voxnav("bake", LEVELS / description, "-o", tmp_path / "w.vnav")
    example = Path(os.environ["VOXNAV"]).parent / "examples" / "world"
    lines = subprocess.check_output([example, tmp_path / "w.vnav"], text=True).splitlines()
    assert lines[0] == "10 s:  0 of 12 are in the tombs; rooms in sight of the hall: 1"
    assert lines[2] == "30 s: 12 of 12 are in the tombs; rooms in sight of the hall: 2"
