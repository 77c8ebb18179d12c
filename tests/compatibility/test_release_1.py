"""Programs, scripts and files made for the first release still work. tests/data/release-1/README.md lists the data."""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from command import voxnav

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "tests/data/release-1"
INTERFACE = json.loads((RELEASE / "interface.json").read_text())
HEADERS = {"released": RELEASE / "include", "current": ROOT / "host/include"}

with_both_headers = pytest.mark.parametrize("headers", HEADERS)


@pytest.fixture(autouse=True)
def in_a_copy_of_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "release"))


def build_folder():
    return Path(os.environ["VOXNAV"]).parent


def run(*words):
    environment = os.environ | {"LD_LIBRARY_PATH": str(build_folder())}
    done = subprocess.run([*map(str, words)], env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, (words, done.stdout, done.stderr)
    return done.stdout


def compile_c(source, headers, output, *flags):
    run("cc", "-Werror=implicit-function-declaration", "-I", HEADERS[headers], source, *flags, "-lm", "-o", output)
    return f"./{output}"


def link_example(name, headers, *libraries):
    files = [build_folder() / f"lib{library}.so.0" for library in [*libraries, "voxnav"]]
    sanitiser = ["-fsanitize=address,undefined"] if "libasan" in run("readelf", "-d", files[-1]) else []
    if sanitiser and "voxnav-bake" in libraries:
        sanitiser += [build_folder() / "tests/sanitiser" / name for name in ("pocl_new.o", "kept_modules.o")]
        sanitiser.append("-lstdc++")
    return compile_c(f"examples/{name}.c", headers, name, *files, *sanitiser)


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def assert_same_answers(text, released_text):
    new, old = rows(text), rows(released_text)
    assert [row["status"] for row in new] == [row["status"] for row in old]
    assert any(row["cost"] for row in old)
    costs, released_costs = ([float(row["cost"] or "inf") for row in table] for table in (new, old))
    assert costs == pytest.approx(released_costs, rel=2e-7)


@with_both_headers
def test_the_path_example_goes_round_its_crate(headers):
    corners = run(link_example("path", headers), "flier.vnav", 2, 6, 2, 8, 6, 2).splitlines()
    released = Path("path.txt").read_text().splitlines()
    assert (corners[0], corners[-1]) == (released[0], released[-1])
    assert 3 <= len(corners) <= len(released) + 2


@with_both_headers
def test_the_fly_example_arrives(headers):
    *_, last, verdict = run(link_example("fly", headers), "flier.vnav", 2, 6, 2, 24, 9, 24).splitlines()
    assert verdict == "arrived"
    assert [float(word) for word in last.split(",")[0].split()] == pytest.approx([24, 9, 24], abs=0.11)


@with_both_headers
def test_a_program_that_bakes_gets_the_right_voxels(headers):
    assert run(link_example("installed", headers, "voxnav-bake")) == ""  # it exits with 1 for a wrong voxel


@with_both_headers
@pytest.mark.parametrize("name", ["open_space", "plain_astar"])
def test_a_plugin_gives_the_released_costs(name, headers):
    plugin = compile_c(f"examples/plugins/{name}.c", headers, "plugin.so", "-O2", "-shared", "-fPIC")
    solved = voxnav("solve", "cave.3dmap", "cave.3dmap.3dscen", "--plugin", plugin)
    assert_same_answers(solved.stdout, Path("cave.csv").read_text())


def layout_program():
    """C source that prints each released enum constant's value, and each released struct field's offset and size."""
    headers = sorted(HEADERS["released"].glob("*.h"))
    text = re.sub(r"//.*", "", "".join(header.read_text() for header in headers))
    values = [name for body in re.findall(r"enum[ \w]*\{(.*?)\}", text, re.S) for name in re.findall(r"VN_\w+", body)]
    for body, struct in re.findall(r"typedef struct \w+ \{(.*?)\} (\w+);", text, re.S):
        body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body, flags=re.S)  # function pointers
        for field in re.findall(r"(\w+)(?:\[.*?\])?[,;]", body):
            values += [f"offsetof({struct}, {field})", f"sizeof((({struct} *)0)->{field})"]
    includes = "".join(f"#include <{name}>\n" for name in ["stddef.h", "stdio.h", *(each.name for each in headers)])
    prints = "".join(f'printf("{value} = %lld\\n", (long long){value});\n' for value in values)
    return f"{includes}int main(void) {{\n{prints}}}\n"


def test_constants_and_struct_fields_have_not_moved():
    Path("layout.c").write_text(layout_program())
    released, current = (run(compile_c("layout.c", headers, "layout")).splitlines() for headers in HEADERS)
    assert "VN_OK = 0" in released and "offsetof(vn_agent, radius) = 8" in released
    assert current == released


@pytest.mark.parametrize("library", INTERFACE["symbols"])
def test_every_symbol_is_still_exported(library):
    exported = run("nm", "--dynamic", "--defined-only", "--just-symbols", build_folder() / library).split()
    assert set(INTERFACE["symbols"][library].split()) - {name.partition("@")[0] for name in exported} == set()


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_every_command_still_has_its_flags(command):
    listed = re.findall(r"^ +((?:-[\w-]+,? ?)+)", voxnav("help", command).stdout, re.MULTILINE)
    assert set(INTERFACE["flags"][command].split()) - set(re.findall(r"[\w-]+", " ".join(listed))) == set()


def test_every_choice_of_search_is_still_listed():
    listed = re.findall(r"^  (\S+)", voxnav("list").stdout, re.MULTILINE)
    assert set(INTERFACE["choices"].split()) - set(listed) == set()


def key_paths(value, prefix=""):
    """Every key of a JSON value, as in `levels.agent.radius`. The items of a list share its path."""
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, prefix)}
    items = value.items() if isinstance(value, dict) else []
    return {path for key, item in items for path in {prefix + key} | key_paths(item, f"{prefix}{key}.")}


def field_names(text):
    """The columns of a CSV table, or the keys of the first JSON value."""
    if text[0] in "[{":
        return key_paths(json.JSONDecoder().raw_decode(text)[0])
    return set(text.splitlines()[0].split(","))


@pytest.mark.parametrize("command_line", INTERFACE["outputs"])
def test_every_output_still_has_its_columns_and_keys(command_line):
    printed = voxnav(*command_line.split()).stdout
    for output, names in INTERFACE["outputs"][command_line].items():
        text = printed if output == "stdout" else Path(output).read_text()
        assert set(names.split()) - field_names(text) == set(), output


@pytest.mark.parametrize("variant", ["fastest", "oracle"])
@pytest.mark.parametrize("agent", ["flier", "crawler"])
def test_a_baked_file_gives_the_released_costs(agent, variant):
    solved = voxnav("solve", f"{agent}.vnav", f"{agent}.3dscen", "--variant", variant)
    assert_same_answers(solved.stdout, Path(f"{agent}.csv").read_text())


def test_a_result_folder_still_opens():
    assert "Passed" in voxnav("compare", "results", "results").stdout
    voxnav("report", "results", "--figures", "ranking")
    assert "crawler" in Path("results/report.html").read_text()


def test_repeating_a_released_run_gives_the_same_data_and_costs():
    """`compare` refuses runs whose hashes differ, so a changed hash would orphan every stored run."""
    released = json.loads(Path("results/run.json").read_text())
    voxnav(*released["command"][1:], "--overwrite")
    assert_same_answers(Path("results/queries.csv").read_text(), (RELEASE / "results/queries.csv").read_text())

    def hashes(record):
        return [(level["hash"], level["queries"]["hash"]) for level in record["levels"]]

    assert hashes(json.loads(Path("results/run.json").read_text())) == hashes(released)
