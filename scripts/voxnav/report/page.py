"""The report's page: the answer first, then the evidence, then where it came from."""

import base64
from collections.abc import Iterator
from typing import NamedTuple

from ..markup import Markup, join, table, tag
from ..results import timed_results
from ..units import counted, duration
from .answer import headline
from .chart import Chart
from .study import Level, Study
from .tables import heuristics, of_level
from .typeset import Table

# The figures and the tables under each heading.
SECTIONS = {
    "Speed": (("ranking", "groups", "directions", "levels", "tails"), ("speedups", "times")),
    "Why": (("ladder", "hardware"), ("ladder",)),
    "Query by query": (("cactus", "profile", "length", "size"), ()),
    "Trade-offs": (("pareto", "memory", "caches"), ()),
    "The bake": (("bake", "bake-peers"), ("bake",)),
}
STYLE = Markup("""
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 62rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.7rem; line-height: 1.25; margin-bottom: .4rem }
h2 { margin-top: 2.4rem }
figure { margin: 2rem 0; break-inside: avoid }
img { width: 100% }
figcaption, small, .note { color: #595959; font-size: .875rem }
.scroll { overflow-x: auto; margin: .8rem 0 }
table { border-collapse: collapse; width: 100%; font-size: .9rem; overflow-wrap: normal }
th, td { padding: .3rem .55rem; border-bottom: 1px solid #e3e3e3; text-align: left; vertical-align: top }
th { border-bottom-color: #595959; vertical-align: bottom }
td { white-space: pre-wrap }
details table { font-size: .78rem }
details th, details td { padding: .25rem .3rem; white-space: pre }
.number { text-align: right; font-variant-numeric: tabular-nums }
td.number { white-space: nowrap }
.failure { border-left: 4px solid #882255; background: #fbf1f5; padding: .5rem 1rem }
.lead { font-size: 1.1rem }
figure h3 { margin: 0 0 .3rem }
summary { cursor: pointer; font-weight: 600; margin-top: .6rem }
""")


class Picture(NamedTuple):
    chart: Chart
    svg: bytes


def _note(text: str) -> Markup:
    return tag("p", text, class_="note")


def _table(content: Table) -> Markup:
    return join([table(content.heads, content.rows, content.text_columns), _note(content.caption)])


def _opening(study: Study) -> Iterator[Markup]:
    run = study.run
    answer, certainty = headline(study)
    yield tag("h1", answer)
    yield tag("p", certainty, class_="lead")
    queries = counted(sum(level["queries"]["count"] for level in run.levels), "query", "queries")
    agents = ", ".join(dict.fromkeys(level["agent"]["name"] for level in run.levels))
    scope = f"{queries} on {counted(len(run.levels), 'level')}. Answers were checked against an exact oracle."
    yield _note(f"{scope} Agent: {agents}. CPU: {run.record['machine']['cpu']}.")
    for note in run.record["notes"]:
        yield _note(f"{note}.")
    if run.record["state"] == "running":
        yield tag("p", "The run did not finish. These are the levels that it completed.", class_="failure")
    for failure in run.record["failures"]:
        yield tag("p", failure, class_="failure")
    if shard := run.record.get("shard"):
        yield tag("p", f"This is only shard {shard['index']} of {shard['count']}.", class_="failure")
    if stops := sum(sum(sample.stops.values()) for level in study.levels for sample in level.warm.values()):
        yield tag("p", f"A search met its limit on a query {counted(stops, 'time')}; see below.", class_="failure")


def _figure(name: str, picture: Picture | str) -> Markup:
    if isinstance(picture, str):
        return _note(f"The figure “{name}” is left out: {picture}.")
    source, chart = "data:image/svg+xml;base64," + base64.b64encode(picture.svg).decode(), picture.chart
    caption = tag("figcaption", chart.caption, " ", tag("code", f"figures/{name}"))
    return tag("figure", tag("h3", chart.title), tag("img", src=source, alt=chart.title), caption)


def _level(study: Study, level: Level) -> Iterator[Markup]:
    record, queries = level.record, level.record["queries"]
    yield tag("summary", level.name)
    outcomes = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in queries["outcomes"].items() if count)
    yield _note(
        f"{record['file'] or 'Generated'}: {' × '.join(map(str, record['size']))} voxels, "
        f"{record['passable']:,} passable; xxHash {record['hash']}; baked in {duration(record['bake_ms'] * 1000)}. "
        f"Queries ({queries['file'] or 'generated'}): {outcomes}."
    )
    yield from map(_note, record["notes"])
    yield from (_table(one) for one in (of_level(study, level), heuristics(level)) if one.rows)
    for result in timed_results(record):
        if payback := result.get("payback"):
            count = payback["queries"]
            when = "never pays for its set-up" if count is None else f"pays for its set-up by query {count:,}"
            yield tag("p", f"Against {payback['against']}, {result['setting']} {when}.")


def _body(study: Study, pictures: dict[str, Picture | str], tables: dict[str, Table]) -> Iterator[Markup]:
    def titled(*names: str) -> Iterator[Markup]:
        return (join([tag("h2", tables[name].title), _table(tables[name])]) for name in names if name in tables)

    yield from _opening(study)
    yield from titled("advice", "problems", "near-optimal")
    for heading, (figure_names, table_names) in SECTIONS.items():
        yield tag("h2", heading)
        yield from (_figure(name, pictures[name]) for name in figure_names if name in pictures)
        for content in (tables[name] for name in table_names if name in tables):
            yield tag("details", tag("summary", f"Table: {content.title}"), _table(content))
    yield tag("h2", "Level by level")
    for level in study.all_levels:
        is_open = len(study.all_levels) < 4 or level.record["notes"]
        yield tag("details", *_level(study, level), **({"open": ""} if is_open else {}))
    yield from titled("provenance", "citations")


def render(study: Study, pictures: dict[str, Picture | str], tables: dict[str, Table]) -> str:
    """In place of a picture may stand the reason why there is none."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "voxnav benchmark report"),
        tag("style", STYLE),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', *_body(study, pictures, tables)), lang='en-GB')}\n"
