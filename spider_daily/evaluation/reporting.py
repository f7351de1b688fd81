"""A run's results, as text and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from spider_daily.evaluation.figures import Lead, MovesApart, compare, score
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
    yield f"{mode.title}: {counted(len(run.outcomes), 'deal')}"
    for each in filter(None, (run, rival)):
        yield from ("", each.title, *_score_lines(each.outcomes), *fault_lines(each.outcomes))
    if rival:
        found = compare(run.outcomes, rival.outcomes)
        low, high = (100 * end for end in found.interval)
        yield from ("", f"{run.title} against {rival.title}")
        yield f"  win rate  {100 * found.difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f})"
        yield f"  wins      {verdict(found.wins)}"
        yield f"  progress  {verdict(found.progress)}"
        yield f"  rank      {verdict(found.rank)}"
        low, high = found.above_interval
        yield f"  above     on {found.above:.1%} of the leaderboards (95% interval {low:.1%} to {high:.1%})"
        yield f"  moves     {_moves_apart(found.moves)}"


def _moves_apart(moves: MovesApart) -> str:
    if moves.mean is None:
        return "no deal was won by both"
    error = "" if moves.standard_error is None else f" (standard error {moves.standard_error:.1f})"
    return f"{moves.mean:+.1f} a game on the {counted(moves.deals, 'deal')} that both won{error}"


def _score_lines(outcomes: Sequence[Outcome]) -> Iterator[str]:
    found = score(outcomes)
    low, high = found.interval
    yield f"  won       {found.wins} of {found.deals}, {found.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    yield f"  runs      {found.runs:.2f} a game, with {found.hidden:.1f} cards left face down"
    undos = f", {found.undos:.1f} of them undos" if found.undos else ""
    in_a_win = f"; a median of {found.moves_in_a_win:.0f} in a win" if found.moves_in_a_win else ""
    yield f"  moves     {found.moves:.0f} a game{undos}{in_a_win}"
    yield f"  time      {found.seconds:.3f} s a game, {max(each.seconds for each in outcomes):.3f} s at most"


def fault_lines(outcomes: Sequence[Outcome], unit: str = "deal") -> Iterator[str]:
    by_kind = defaultdict(list)
    for outcome in outcomes:
        if outcome.fault:
            by_kind[outcome.fault.partition(":")[0]].append(outcome)
    for kind, faulty in by_kind.items():
        yield f"  {kind:<10}{counted(len(faulty), unit)}"
        for outcome in faulty[:_SEEDS_SHOWN]:
            yield f"    {outcome.seed}:{str(outcome.fault).partition(':')[2]}"
        if len(faulty) > _SEEDS_SHOWN:
            yield f"    and {len(faulty) - _SEEDS_SHOWN} more"


def verdict(lead: Lead, unit: str = "deal") -> str:
    side = "better" if lead.ahead > lead.behind else "worse"
    meaning = f"{side}, by more than chance" if lead.significant else "could be chance"
    chance = "p < 0.001" if lead.p_value < 0.001 else f"p = {lead.p_value:.3f}"
    return f"ahead on {counted(lead.ahead, unit)}, behind on {lead.behind}: {meaning} ({chance})"


def counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'' if count == 1 else 's'}"
