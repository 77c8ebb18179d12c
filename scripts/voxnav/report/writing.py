"""Making every file of a report, and replacing those of the last one."""

import itertools
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ..outputs import write_whole
from ..results import BadResults, read_run
from . import curve_charts, machine_charts, page, provenance, speed_charts, tables, typeset
from .chart import Chart, NoData
from .drawing import EXTENSIONS, STYLES, draw
from .study import Study

CHARTS: dict[str, Callable[[Study], Chart]] = {
    "ranking": speed_charts.ranking,
    "groups": speed_charts.groups,
    "directions": speed_charts.directions,
    "levels": speed_charts.levels,
    "tails": speed_charts.tails,
    "ladder": speed_charts.ladder,
    "hardware": machine_charts.hardware,
    "cactus": curve_charts.cactus,
    "profile": curve_charts.profile,
    "length": curve_charts.length,
    "size": curve_charts.size,
    "pareto": curve_charts.pareto,
    "memory": machine_charts.memory,
    "caches": machine_charts.caches,
    "bake": machine_charts.bake,
    "bake-peers": machine_charts.bake_peers,
}
TABLES: dict[str, Callable[[Study], typeset.Table]] = {
    "advice": tables.advice,
    "problems": tables.problems,
    "near-optimal": tables.near_optimal,
    "speedups": tables.speedups,
    "times": tables.tails,
    "ladder": tables.ladder,
    "levels": tables.levels,
    "bake": tables.bake,
    "provenance": provenance.facts,
    "citations": provenance.citations,
}


def _picture_file(name: str, style: str, extension: str) -> str:
    return f"figures/{name}{'' if style == 'paper' else '-' + style}.{extension}"


def _every_file() -> set[str]:
    """All that any report may write. Nothing else is ever removed."""
    pictures = {_picture_file(*parts) for parts in itertools.product(CHARTS, STYLES, EXTENSIONS)}
    texts = {f"tables/{name}.{extension}" for name in TABLES for extension in ("md", "tex")}
    return pictures | texts | {f"figures/{name}.csv" for name in CHARTS}


def _chart(study: Study, name: str) -> Chart | str:
    """Or why there is none."""
    if not study.levels and not name.startswith("bake"):
        return "no search was timed"
    try:
        chart = CHARTS[name](study)
    except NoData as reason:
        return str(reason)
    return chart if chart.marks else "no search has results for it"


def _draw_all(charts: dict[str, Chart], styles: list[str]) -> dict[str, bytes]:
    jobs = list(itertools.product(charts, styles))
    with ProcessPoolExecutor(max(1, min(len(jobs), len(os.sched_getaffinity(0))))) as pool:
        drawn = pool.map(draw, [charts[name] for name, _ in jobs], [style for _, style in jobs])
        return {
            _picture_file(name, style, extension): data
            for (name, style), files in zip(jobs, drawn, strict=True)
            for extension, data in files.items()
        }


def _files(study: Study, names: list[str], styles: list[str]) -> dict[str, bytes]:
    outcomes = {name: _chart(study, name) for name in names}
    charts = {name: chart for name, chart in outcomes.items() if isinstance(chart, Chart)}
    made = {name: table for name, make in TABLES.items() if (table := make(study)).rows}
    files = _draw_all(charts, styles)
    pictures: dict[str, page.Picture | str] = {
        name: one if isinstance(one, str) else page.Picture(one, files[_picture_file(name, styles[0], "svg")])
        for name, one in outcomes.items()
    }
    texts = {f"figures/{name}.csv": chart.as_csv() for name, chart in charts.items()}
    for name, table in made.items():
        texts |= {f"tables/{name}.md": typeset.as_markdown(table), f"tables/{name}.tex": typeset.as_latex(table)}
    texts |= {"tables/all.tex": typeset.latex_document(made), "report.html": page.render(study, pictures, made)}
    return files | {name: text.encode(errors="replace") for name, text in texts.items()}


def write_report(folder: Path, baseline: str | None, names: list[str], styles: list[str]) -> Path:
    """Nothing is written until everything is made, and the page comes last."""
    try:
        files = _files(Study(folder, read_run(folder), baseline), names, styles)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadResults(f"{folder / 'run.json'}: a value is missing or of the wrong kind: {error}") from error
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_whole(folder / name, data)
    for name in _every_file() - files.keys():
        (folder / name).unlink(missing_ok=True)
    return folder / "report.html"
