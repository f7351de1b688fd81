"""A run over the puzzles, by theme, as text and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from spider_daily.evaluation.figures import compare, wilson_interval
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.evaluation.reporting import Run, counted, fault_lines, verdict
from spider_daily.puzzles import shipped

_HEADINGS = "  theme               puzzles  reached     95% interval  in fewest moves  easiest miss"


def as_json(run: Run, rival: Run | None) -> dict[str, Any]:
    against = rival and {**_run_json(rival), "comparison": asdict(compare(run.outcomes, rival.outcomes).wins)}
    return {**_run_json(run), "against": against}


def as_text(run: Run, rival: Run | None) -> Iterator[str]:
    yield counted(len(run.outcomes), "puzzle")
    for each in filter(None, (run, rival)):
        yield from ("", each.title, _HEADINGS, _score_line("all", each.outcomes))
        for theme, outcomes in _by_theme(each.outcomes).items():
            yield _score_line(theme, outcomes) + _easiest_miss(outcomes)
        yield from fault_lines(each.outcomes, "puzzle")
    if rival:
        yield from ("", f"{run.title} against {rival.title}")
        yield f"  reached   {verdict(compare(run.outcomes, rival.outcomes).wins, 'puzzle')}"


def _run_json(run: Run) -> dict[str, Any]:
    return {
        "strategy": run.name,
        **_score(run.outcomes),
        "themes": {theme: _score(outcomes) for theme, outcomes in _by_theme(run.outcomes).items()},
        "attempts": [
            {
                "puzzle": each.seed,
                "reached": each.won,
                "solved": _is_solved(each),
                "fault": each.fault,
                "traceback": each.traceback,
            }
            for each in run.outcomes
        ],
    }


def _by_theme(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """The weakest theme first. A puzzle may have several."""
    themes = defaultdict(list)
    for outcome in outcomes:
        for theme in shipped()[outcome.seed].themes:
            themes[theme].append(outcome)
    return dict(sorted(themes.items(), key=lambda item: _score(item[1])["rate"]))


def _is_solved(outcome: Outcome) -> bool:
    """As on a site: in the fewest moves."""
    return outcome.won and outcome.moves <= shipped()[outcome.seed].moves


def _score(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    reached, puzzles = sum(each.won for each in outcomes), len(outcomes)
    return {
        "puzzles": puzzles,
        "reached": reached,
        "rate": reached / puzzles,
        "interval": wilson_interval(reached, puzzles),
        "solved": sum(map(_is_solved, outcomes)),
    }


def _score_line(name: str, outcomes: Sequence[Outcome]) -> str:
    score = _score(outcomes)
    interval = "{:.1%} to {:.1%}".format(*score["interval"])
    solved = score["solved"] / score["puzzles"]
    return f"  {name:<20}{score['puzzles']:>7}{score['rate']:>9.1%}{interval:>17}{solved:>17.1%}"


def _easiest_miss(outcomes: Sequence[Outcome]) -> str:
    missed = [shipped()[each.seed] for each in outcomes if not each.won]
    return f"  {min(missed, key=lambda puzzle: puzzle.first_rating).id}" if missed else ""
