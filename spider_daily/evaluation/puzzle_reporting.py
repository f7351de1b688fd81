"""A run over the puzzles, by theme, as text and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from spider_daily.evaluation.figures import compare, wilson_interval
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.evaluation.reporting import Run, counted, fault_lines, verdict
from spider_daily.puzzles import shipped


def as_json(run: Run, rival: Run | None) -> dict[str, Any]:
    against = rival and {**_run_json(rival), "comparison": asdict(compare(run.outcomes, rival.outcomes).wins)}
    return {**_run_json(run), "against": against}


def as_text(run: Run, rival: Run | None) -> Iterator[str]:
    yield counted(len(run.outcomes), "puzzle")
    for each in filter(None, (run, rival)):
        yield from ("", each.title, _score_line("all", each.outcomes))
        for theme, outcomes in _by_theme(each.outcomes).items():
            yield _score_line(theme, outcomes) + _easiest_miss(outcomes)
        yield from fault_lines(each.outcomes, "puzzle")
    if rival:
        yield from ("", f"{run.title} against {rival.title}")
        yield f"  solved    {verdict(compare(run.outcomes, rival.outcomes).wins, 'puzzle')}"


def _run_json(run: Run) -> dict[str, Any]:
    return {
        "strategy": run.name,
        **_score(run.outcomes),
        "themes": {theme: _score(outcomes) for theme, outcomes in _by_theme(run.outcomes).items()},
        "attempts": [
            {"puzzle": each.seed, "solved": each.won, "fault": each.fault, "traceback": each.traceback}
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


def _score(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    solved, puzzles = sum(each.won for each in outcomes), len(outcomes)
    interval = wilson_interval(solved, puzzles)
    return {"puzzles": puzzles, "solved": solved, "rate": solved / puzzles, "interval": interval}


def _score_line(name: str, outcomes: Sequence[Outcome]) -> str:
    score = _score(outcomes)
    low, high = score["interval"]
    share = f"{score['rate']:6.1%} (95% interval {low:.1%} to {high:.1%})"
    return f"  {name:<20}{score['solved']:>5} of {score['puzzles']:>4} solved, {share}"


def _easiest_miss(outcomes: Sequence[Outcome]) -> str:
    missed = [shipped()[each.seed] for each in outcomes if not each.won]
    return f"; missed {min(missed, key=lambda puzzle: puzzle.first_rating).id}" if missed else ""
