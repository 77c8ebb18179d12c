"""The report's page: the answer first, then the evidence, then where it came from."""

import base64
import shlex
from collections.abc import Iterator

from .figures import Picture
from .markup import Markup, join, table, tag
from .results import Record, Run, result_of, timed_results
from .units import counted, digits, duration, factor, memory, percent

STYLE = Markup("""
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 62rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.7rem; line-height: 1.25; margin-bottom: .4rem }
h2 { margin-top: 2.4rem }
figure { margin: 1.5rem 0 }
img { width: 100% }
figcaption, small, .note { color: #595959; font-size: .875rem }
.scroll { overflow-x: auto; margin: .8rem 0 }
table { border-collapse: collapse; width: 100%; font-size: .9rem; overflow-wrap: normal }
th, td { padding: .3rem .55rem; border-bottom: 1px solid #e3e3e3; text-align: left; vertical-align: top }
th { border-bottom-color: #595959; vertical-align: bottom }
.number { text-align: right; font-variant-numeric: tabular-nums }
td.number { white-space: nowrap }
.failure { border-left: 4px solid #882255; background: #fbf1f5; padding: .5rem 1rem }
summary { cursor: pointer; font-weight: 600; margin-top: .6rem }
""")


def _headline(run: Run) -> str:
    if run.record["state"] == "failed":
        return "This run failed: some answers were wrong"
    best = next((entry for entry in run.ranking if run.is_optimal(entry)), None)
    if best is None:
        return "No optimal search was ranked in this run"
    lead = "" if best["setting"] == run.baseline else f", {factor(best['speedup'])} as fast as {run.baseline}"
    return f"The quickest optimal search here is “{best['setting']}”{lead}"


def _opening(run: Run) -> Iterator[Markup]:
    yield tag("h1", _headline(run))
    queries = counted(sum(level["queries"]["count"] for level in run.levels), "query", "queries")
    agents = ", ".join(dict.fromkeys(level["agent"]["name"] for level in run.levels))
    scope = f"{queries} on {counted(len(run.levels), 'level')}, each checked against an exact oracle before timing."
    yield tag("p", f"{scope} Agent: {agents}. CPU: {run.record['machine']['cpu']}.", class_="note")
    for note in run.record["notes"]:
        yield tag("p", f"{note}.", class_="note")
    if run.record["state"] == "running":
        yield tag("p", "The run did not finish. These are the levels that it completed.", class_="failure")
    for failure in run.record["failures"]:
        yield tag("p", failure, class_="failure")


def _choice(level: Record, advice: Record) -> Markup:
    result = result_of(level, advice["setting"])
    if result is None:
        return join(["none was run"])
    times = f"mean {duration(result['mean_us'])}, p99 {duration(result['p99_us'])}"
    costs = f"{memory(result['setup_bytes'] + result['peak_bytes'])}, set-up {duration(result['setup_ms'] * 1000)}"
    return join([tag("b", advice["setting"]), tag("br"), tag("small", times, tag("br"), costs)])


def _advice(run: Run) -> Iterator[Markup]:
    rows: dict[str, list[str]] = {}
    heads: dict[str, None] = {}
    for level in run.levels:
        for advice in level["advice"]:
            rule = (advice["neighbours"], advice["corners"])
            name = level["name"] + ("" if rule == (26, "strict") else f" ({rule[0]} neighbours, {rule[1]} corners)")
            rows.setdefault(name, [name]).append(_choice(level, advice))
            heads[f"Within {advice['within']:.0%}" if advice["within"] else "Optimal"] = None
    if rows:
        yield tag("h2", "Which search to use")
        yield table(["Level", *heads], rows.values(), text_columns=len(heads) + 1)
        about = (
            "The lowest mean time among the searches whose worst path in this run was that near the optimum. "
            "Memory is the set-up's plus the largest query's."
        )
        yield tag("p", about, class_="note")


def _figure(picture: Picture) -> Markup:
    source = "data:image/svg+xml;base64," + base64.b64encode(picture.files["svg"]).decode()
    return tag("figure", tag("img", src=source, alt=picture.description), tag("figcaption", picture.description))


def _result_row(run: Run, result: Record) -> list[str]:
    mark = "" if run.settings[result["setting"]]["admissible"] else " (inadmissible)"
    return [
        result["setting"] + mark,
        factor(result["speedup"]),
        *(duration(result[f"{key}_us"]) for key in ("mean", "median", "p99", "worst")),
        "" if result["spread"] is None else f"{result['spread']:.1%}",
        f"{result['mean_expanded']:,.0f}",
        memory(result["setup_bytes"] + result["peak_bytes"]),
        duration(result["setup_ms"] * 1000),
        "optimal"
        if run.is_optimal(result)
        else f"{percent(result['mean_excess'])} / {percent(result['worst_excess'])}",
    ]


def _level(run: Run, level: Record) -> Iterator[Markup]:
    yield tag("summary", level["name"])
    queries = level["queries"]
    outcomes = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in queries["outcomes"].items() if count)
    facts = (
        f"{level['file'] or 'Generated'}: {' × '.join(map(str, level['size']))} voxels, "
        f"{level['passable']:,} passable; xxHash {level['hash']}; baked in {duration(level['bake_ms'] * 1000)}. "
        f"Queries ({queries['file'] or 'generated'}): {outcomes}."
    )
    for text in facts, *level["notes"]:
        yield tag("p", text, class_="note")
    heads = ["Search", "Speed-up", "Mean", "Median", "p99", "Worst", "Spread", "Expanded", "Memory", "Set-up"]
    yield table([*heads, "Excess cost"], (_result_row(run, result) for result in timed_results(level)))
    if level["heuristics"]:
        rows = (
            [row["name"], *(digits(row[key]) for key in ("mean", "lowest", "highest"))] for row in level["heuristics"]
        )
        yield table(["Heuristic: estimate ÷ true cost", "Mean", "Lowest", "Highest"], rows)
    for result in timed_results(level):
        if payback := result.get("payback"):
            count = payback["queries"]
            when = "never pays for its set-up" if count is None else f"pays for its set-up by query {count:,}"
            yield tag("p", f"Against {payback['against']}, {result['setting']} {when}.")


def _provenance(run: Run) -> Iterator[Markup]:
    build, machine = run.record["build"], run.record["machine"]
    opencl = machine["opencl"]
    commit = (build["commit"] or "unknown") + (", with uncommitted changes" if build["dirty"] else "")
    rows = [
        ("Command", tag("code", shlex.join(run.record["command"]))),
        ("Started", run.record["started"]),
        ("Repetitions", f"{run.record['options']['repetitions']}, interleaved"),
        ("Commit", commit),
        ("Compiler", f"{build['compiler']}: {build['flags']}"),
        ("CPU", f"{machine['cpu']}, {counted(machine['cores'], 'core')}, SIMD level {machine['simd']}"),
        ("OpenCL", f"{opencl['device']} ({opencl['type'].upper()}), {opencl['platform']}, driver {opencl['driver']}"),
    ]
    yield tag("h2", "Provenance")
    yield table([f"voxnav {build['version']}", ""], rows, text_columns=2)


def render(run: Run, pictures: list[Picture]) -> str:
    figures = [_figure(picture) for picture in pictures]
    columns = (
        "Spread is the slowest repetition's time less the fastest's, as a share of the median repetition's. "
        "Excess cost is over the optimum, for the mean path and the worst."
    )
    body = tag(
        "body",
        *_opening(run),
        *figures[:1],
        *_advice(run),
        tag("h2", "Level by level"),
        *figures[1:],
        tag("p", columns, class_="note"),
        *(tag("details", *_level(run, level), open="") for level in run.levels),
        *_provenance(run),
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "voxnav benchmark report"),
        tag("style", STYLE),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en-GB')}\n"
