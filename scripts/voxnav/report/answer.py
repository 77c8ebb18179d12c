"""Which search to use, and how sure that is."""

from dataclasses import dataclass

from ..units import counted, factor
from .statistics import Ratio
from .study import Level, Study, common_settings, mean_time, rule_of, speedup, unanswered

FEWEST_QUERIES = 10  # with fewer, a bootstrap interval means little


@dataclass(frozen=True)
class Choice:
    setting: str
    runner_up: str | None
    lead: Ratio | None
    certainty: str


def _certainty(levels: list[Level], setting: str, lead: Ratio) -> str:
    samples = [level.warm[setting] for level in levels]
    if sum(len(sample.times) for sample in samples) < FEWEST_QUERIES:
        return "too few queries to tell"
    if any(len(sample.repeats) < 2 for sample in samples):
        return "too few repetitions to tell"
    return "clear" if lead.low > 1 else "too close to call"


def choose(study: Study, levels: list[Level], rule: tuple[int, str]) -> Choice | None:
    """The quickest optimal search that answered every query."""
    optimal = [name for name in common_settings(levels) if study.is_optimal(name)]
    names = [name for name in optimal if rule_of(study.run.settings[name]) == rule]
    names.sort(key=lambda name: mean_time(levels, name))
    best = next((name for name in names if not unanswered(levels, name)), None)
    if best is None:
        return None
    second = next((name for name in names if name != best), None)
    if second is None:
        return Choice(best, None, None, "no rival was timed")
    lead = speedup(levels, best, second)
    return Choice(best, second, lead, _certainty(levels, best, lead))


def with_interval(ratio: Ratio) -> str:
    return f"{factor(ratio.value)} ({factor(ratio.low)[:-1]} to {factor(ratio.high)[:-1]})"


def headline(study: Study) -> tuple[str, str]:
    """The answer, and a few sentences on how far it holds."""
    if study.run.record["state"] == "failed":
        return "This run failed: some answers were wrong", ""
    levels, rule = study.levels, rule_of(study.run.settings[study.baseline])
    choice = choose(study, levels, rule)
    if not levels:
        return "No search was timed in this run", "Each level's notes, below, say why."
    if choice is None:
        return "No optimal search answered every query of this run", ""
    sentences = []
    if choice.setting != study.baseline and study.ranked:
        gain = with_interval(speedup(study.ranked, choice.setting, study.baseline))
        doubt = ", with stand-ins for the queries that met a limit" if unanswered(study.ranked, study.baseline) else ""
        sentences.append(f"It is {gain} as fast as {study.baseline}{doubt}.")
    if choice.lead:
        lead = with_interval(choice.lead)
        sentences.append(f"Its lead over the next, {choice.runner_up}, is {lead}: {choice.certainty}.")
    if choice.lead and len(levels) > 1:
        wins = [one for level in levels if (one := choose(study, [level], rule)) and one.setting == choice.setting]
        clear = sum(one.certainty == "clear" for one in wins)
        sentences.append(f"It was quickest on {len(wins)} of {counted(len(levels), 'level')}, and clearly on {clear}.")
    if sentences:
        sentences.append("Brackets hold 95% intervals, for these levels on this machine.")
    caution = ", but not clearly" if choice.lead and choice.certainty != "clear" else ""
    return f"The quickest optimal search here is “{choice.setting}”{caution}", " ".join(sentences)
