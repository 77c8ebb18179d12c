"""A plug-in's parameters, its cached set-up, and the pay-back of that set-up."""

import re
from pathlib import Path

import pytest

from command import voxnav
from plugins import BENCH, ROOT, SOLVE, VERIFY, compile_plugin, heuristic, stored, write_room
from reports import Page

PARAMETERS = '{"share", 0.5, 0, 1}, {"depth", 1, 1, 9, .is_whole = 1}'


def tunable(parameters=PARAMETERS):
    declared = f"static const vn_plugin_parameter parameters[] = {{{parameters}, {{0}}}};"
    return heuristic("level->parameters[0] * llabs(to.x - from.x)", ".parameters = parameters", declared)


def cached(save="", load="", fields=".save = save, .load = load"):
    """Its set-up takes 0.1 s, adds a line to the file `calls`, and stores the parameter that scales its estimate."""
    functions = f"""
        #include <signal.h>
        #include <unistd.h>
        static const vn_plugin_parameter parameters[] = {{{PARAMETERS}, {{0}}}};
        static vn_status set_up(vn_plugin_level *level, vn_error *error) {{
            FILE *calls = fopen("calls", "a");
            fprintf(calls, "%g,%d\\n", level->parameters[0], level->neighbours);
            fclose(calls);
            usleep(100000);
            *(double *)(level->data = malloc(level->data_bytes = 8)) = level->parameters[0];
            return VN_OK;
        }}
        static void tear_down(vn_plugin_level *level) {{ free(level->data); }}
        static vn_status save(const vn_plugin_level *level, vn_plugin_file *file, vn_error *error) {{
            {save};
            return file->write(file, level->data, 8);
        }}
        static vn_status load(vn_plugin_level *level, vn_plugin_file *file, vn_error *error) {{
            double share;
            file->read(file, &share, level->data_bytes);
            {load};
            *(double *)(level->data = malloc(8)) = share;
            return VN_OK;
        }}"""
    fields = f".parameters = parameters, .set_up = set_up, .tear_down = tear_down, {fields}"
    return heuristic("*(double *)level->data * llabs(to.x - from.x)", fields, functions)


def calls():
    return sorted(Path("calls").read_text().split())


def accuracies(level=0):
    return {row["name"]: row["mean"] for row in stored()["levels"][level]["heuristics"]}


@pytest.fixture(autouse=True)
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_room()


def test_every_combination_of_values_runs_under_its_own_name():
    voxnav(*BENCH, "--variant", "simd", "--parameter", "share=0.25,1", *tunable(), "--parameter", "depth=2,3")
    swept = {f"mine:share={share}:depth={depth}": 0.6 * share for share in [0.25, 1] for depth in [2, 3]}
    assert accuracies() == pytest.approx(swept | {"voxel": 0.6})
    voxnav("report", "out", "--figures", "ranking")
    assert "simd/heuristic=mine:share=0.25:depth=3" in Page(Path("out/report.html")).text
    assert "Passed" in voxnav("compare", "out", "out").stdout


def test_a_parameter_has_its_default_and_a_run_keeps_its_values():
    words = [*BENCH, "--variant", "simd", *tunable()]
    voxnav(*words)
    assert accuracies()["mine"] == pytest.approx(0.3)
    assert "cannot be resumed" in voxnav(*words, "--parameter", "share=1", "--resume", status=2).stderr


def test_a_bad_parameter_is_explained():
    words = tunable()
    many = ",".join(str(value / 10) for value in range(10))
    for given, message in [
        (["share"], "expected NAME=VALUE, not 'share'"),
        (["share="], "the list has an empty item"),
        (["share=lots"], "not 'lots'"),
        (["shore=1"], "unknown parameter 'shore'; did you mean 'share'?"),
        (["share=2"], "mine needs share to be a number from 0 to 1, not 2"),
        (["depth=1.5"], "a whole number from 1 to 9, not 1.5"),
        (["depth=1", "depth=2"], "depth is set twice"),
        ([f"share={many}", "depth=1,2,3,4,5,6,7"], "more than 64 combinations"),
        (["share=0,1"], "takes only one value of each --parameter"),
    ]:
        assert message in voxnav(*SOLVE, *words, *(f"--parameter={each}" for each in given), status=2).stderr
    assert "needs a --plugin that has parameters" in voxnav(*VERIFY, "--parameter", "share=1", status=2).stderr


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ('{"a=b"}', "parameter 1 needs a name"),
        ('{"a"}, {"a"}', "two parameters named a"),
        ('{"a", 4}', "the default of a, 4, is not a number from 0 to 0"),
        (", ".join(f'{{"a{number}"}}' for number in range(17)), "at most 16 .parameters"),
    ],
)
def test_a_bad_declaration_is_refused(declared, message):
    assert message in voxnav(*VERIFY, *tunable(declared), status=2).stderr


def test_set_up_runs_once_for_each_level_rule_and_value_but_is_always_charged():
    Path("open.3dmap").write_text("voxel 9 5 1\n")
    searches = ["--variants", "simd,bucket", "--neighbours", "26,6", "--parameter", "share=0.25,1"]
    voxnav("bench", "room.3dmap", "open.3dmap", "-o", "out", "--repetitions", 2, *searches, *cached())
    assert calls() == sorted(2 * ["0.25,26", "0.25,6", "1,26", "1,6"])
    assert accuracies()["mine:share=0.25"] == pytest.approx(0.15)
    assert accuracies()["mine:share=1"] == pytest.approx(0.6)
    results = {result["setting"]: result for result in stored()["levels"][0]["results"]}
    assert [result["setup_ms"] >= 100 for name, result in results.items() if "mine" in name] == [True] * 8
    assert results["simd/heuristic=mine:share=1"]["setup_bytes"] - results["simd"]["setup_bytes"] == 8
    assert {file.name for file in Path("out").iterdir()} == {"benchmarks.json", "positions", "queries.csv", "run.json"}


def test_a_plugin_with_a_set_up_is_not_online():
    assert "a plug-in that has a set_up" in voxnav(*BENCH, "--online", *cached(), status=2).stderr


def test_a_resumed_run_loads_the_saved_set_up():
    words = [*BENCH, "--variant", "simd", *cached(load='if (getenv("FAIL")) return VN_NO_MEMORY')]
    voxnav(*words, environment={"FAIL": "1"}, status=3)
    voxnav(*words, "--resume")
    assert calls() == ["0.5,26"]
    assert max(result["setup_ms"] for result in stored()["levels"][0]["results"]) >= 100


def test_verify_shares_a_set_up_only_if_it_can_be_saved():
    words = ["verify", "room.3dmap", "--variants", "simd,bucket,jps", "--parameter", "share=0.25,1"]
    voxnav(*words, *cached())
    assert calls() == ["0.25,26", "1,26"]
    voxnav(*words, *cached(fields=""))
    assert len(calls()) == 2 + 6


def test_the_loaded_data_is_what_is_verified():
    assert "the heuristic is inadmissible" in voxnav(*VERIFY, *cached(load="share = 9"), status=1).stdout


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ({"save": 'file->write(file, "", 1)'}, 2, "mine could not load its set-up: it read only 8 of the 9 bytes"),
        ({"load": "file->read(file, &share, 1)"}, 2, "it read more than the 8 bytes it saved"),
        ({"load": "file->write(file, &share, 1)"}, 2, "its load function called write"),
        ({"save": "return VN_BAD_ARGUMENT"}, 2, "mine could not save its set-up: it gave no reason"),
        ({"load": "return VN_NO_MEMORY"}, 3, "mine could not load its set-up: not enough memory"),
        ({"load": "abort()"}, 2, "mine aborted while loading its set-up"),
        ({"load": "raise(SIGFPE)"}, 2, "mine crashed (SIGFPE) while loading its set-up"),
    ],
)
def test_a_faulty_cache_is_blamed(fault, status, message):
    assert message in voxnav(*BENCH, "--variant", "simd", *cached(**fault), status=status).stderr


def test_the_example_is_repaid_against_the_same_search_without_it():
    voxnav("generate", "maze", "--size", "61,61,3", "--seed", 1, "--queries", 10, "-o", "maze.3dmap")
    words = compile_plugin(ROOT / "examples/plugins/pivots.cpp", "pivots.so", "-O1")
    shown = voxnav("bench", "maze.3dmap", "-o", "out", "--variant", "simd", *words, "--parameter", "count=1,8").stdout
    assert re.search(r"Optimal and precomputed: +set-up +repaid\n +simd/heuristic=pivots:count=", shown)
    results = {result["setting"]: result for result in stored()["levels"][0]["results"]}
    few, many = (results[f"simd/heuristic=pivots:count={count}"] for count in [1, 8])
    assert results["simd"]["mean_expanded"] > few["mean_expanded"] > many["mean_expanded"]
    assert few["payback"]["against"] == many["payback"]["against"] == "simd"
