"""A hint from the expert, or from a plain look ahead while the expert is starting."""

from app.coach.schemas import Hint
from app.computing import compute
from app.expert.sight import sight_of
from app.games.views import move_view
from app.solver.process import Solver
from spider_daily.messages import Message, Reason, Wording
from spider_daily.rules.actions import Move, Play
from spider_daily.rules.records import Record
from spider_daily.strategies import lookahead

LONG_GAME = 1000
GAME_IS_OVER = Reason("hint_game_is_over", "The game is over.")
_TIDIES = Reason("hint_tidies", "Leads to a tidier table.")
_DEAL = Reason("hint_nothing_but_a_deal", "No move improves the table, so deal.")
_NO_WAY = Reason("hint_no_way_forward", "The face-up cards show no way forward.")


async def hint_for(solver: Solver, record: Record, idea: int, wording: Wording) -> Hint:
    """The record's layout goes no further than `sight_of`."""
    sight = await compute(sight_of, record, brief=len(record.actions) <= LONG_GAME)
    if solver.has("expert"):
        advice = await solver.advise(sight, idea)
        return _hint(advice.line, advice.reason, advice.chance, advice.ideas, wording)
    if play := await compute(lookahead.hint, sight.mode, sight.position):
        return _hint((play,), _TIDIES() if isinstance(play, Move) else _DEAL(), None, 1, wording)
    return _hint((), _NO_WAY(), None, 0, wording)


def _hint(
    line: tuple[Play, ...], reason: Message, chance: float | None, ideas: int, wording: Wording
) -> Hint:
    play = line[0] if line else None
    return Hint(
        action=str(play) if play else None,
        move=move_view(play) if isinstance(play, Move) else None,
        reason=wording.word(reason),
        chance=chance and round(chance, 4),
        line=list(map(str, line)),
        ideas=ideas,
    )
