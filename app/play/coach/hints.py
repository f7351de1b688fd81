"""A hint from the expert, or from a plain look ahead while the expert is starting."""

from app.core.engine.client import EngineClient
from app.core.threads import run_in_thread
from app.play.coach.schemas import Hint
from app.play.games.views import move_view
from spider_daily.messages import Message, Phrase, Wording
from spider_daily.rules.actions import Move, Play
from spider_daily.rules.records import Record
from spider_daily.strategies import lookahead
from spider_engine.expert.sight import sight_of

LONG_GAME = 1000
GAME_IS_OVER = Phrase("hint_game_is_over", "The game is over.")
_TIDIES = Phrase("hint_tidies", "Leads to a tidier table.")
_DEAL = Phrase("hint_nothing_but_a_deal", "No move improves the table, so deal.")
_NO_WAY = Phrase("hint_no_way_forward", "The face-up cards show no way forward.")


async def hint_for(engine: EngineClient, record: Record, idea: int, wording: Wording) -> Hint:
    """The record's layout goes no further than `sight_of`."""
    sight = await run_in_thread(sight_of, record, brief=len(record.actions) <= LONG_GAME)
    if engine.has("expert"):
        advice = await engine.advise(sight, idea)
        return _hint(advice.line, advice.reason, advice.chance, advice.ideas, wording)
    if play := await run_in_thread(lookahead.hint, sight.mode, sight.position):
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
