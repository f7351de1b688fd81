"""A run's results, as text and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from spider_daily.evaluation.figures import Lead, compare, score
from spider_daily.evaluation.loading import LEVELS
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.rules.modes import Mode

_SEEDS_SHOWN = 3


class Run(NamedTuple):
    name: str
    outcomes: Sequence[Outcome]

    @property
    def title(self) -> str:
        return f"house player {self.name}" if self.name in LEVELS else self.name


def as_json(mode: Mode, run: Run, rival: Run | None) -> dict[str, Any]:
    against = rival and {**_run_json(rival), "comparison": asdict(compare(run.outcomes, rival.outcomes))}
    game = {"variant": mode.variant.id, "suits": mode.suits, "rules": mode.options}
    return {**game, **_run_json(run), "against": against}


def _run_json(run: Run) -> dict[str, Any]:
    games = [
        {name: value for name, value in asdict(outcome).items() if name != "record"}
        for outcome in run.outcomes
    ]
    return {"strategy": run.name, **asdict(score(run.outcomes)), "games": games}


def as_text(mode: Mode, run: Run, rival: Run | None) -> Iterator[str]:
    yield f"{mode.title}: {_deals(len(run.outcomes))}"
    for each in filter(None, (run, rival)):
        yield from ("", each.title, *_score_lines(each.outcomes), *_fault_lines(each.outcomes))
    if rival:
        found = compare(run.outcomes, rival.outcomes)
        low, high = (100 * end for end in found.interval)
        yield from ("", f"{run.title} against {rival.title}")
        yield f"  win rate  {100 * found.difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f})"
        yield f"  wins      {_verdict(found.wins)}"
        yield f"  progress  {_verdict(found.progress)}"


def _score_lines(outcomes: Sequence[Outcome]) -> Iterator[str]:
    found = score(outcomes)
    low, high = found.interval
    yield f"  won       {found.wins} of {found.deals}, {found.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    yield f"  runs      {found.runs:.2f} a game, with {found.hidden:.1f} cards left face down"
    undos = f", {found.undos:.1f} of them undos" if found.undos else ""
    in_a_win = f"; a median of {found.moves_in_a_win:.0f} in a win" if found.moves_in_a_win else ""
    yield f"  moves     {found.moves:.0f} a game{undos}{in_a_win}"
    yield f"  time      {found.seconds:.3f} s a game, {max(each.seconds for each in outcomes):.3f} s at most"


def _fault_lines(outcomes: Sequence[Outcome]) -> Iterator[str]:
    by_kind = defaultdict(list)
    for outcome in outcomes:
        if outcome.fault:
            by_kind[outcome.fault.partition(":")[0]].append(outcome)
    for kind, faulty in by_kind.items():
        yield f"  {kind:<10}{_deals(len(faulty))}"
        for outcome in faulty[:_SEEDS_SHOWN]:
            yield f"    {outcome.seed}:{str(outcome.fault).partition(':')[2]}"
        if len(faulty) > _SEEDS_SHOWN:
            yield f"    and {len(faulty) - _SEEDS_SHOWN} more"


def _verdict(lead: Lead) -> str:
    side = "better" if lead.ahead > lead.behind else "worse"
    verdict = f"{side}, by more than chance" if lead.significant else "could be chance"
    chance = "p < 0.001" if lead.p_value < 0.001 else f"p = {lead.p_value:.3f}"
    return f"ahead on {_deals(lead.ahead)}, behind on {lead.behind}: {verdict} ({chance})"


def _deals(count: int) -> str:
    return f"{count} deal{'' if count == 1 else 's'}"
