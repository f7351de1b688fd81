"""A hint from the expert, or from a plain look ahead while the expert is starting."""

from app.core.engine.client import EngineClient
from app.core.threads import run_in_thread
from app.play.coach.schemas import Hint
from app.play.coach.wording import chance_word, principle_title, step_views
from app.play.games.views import move_view
from spider_daily.messages import Message, Phrase, Wording
from spider_daily.rules.actions import Move
from spider_daily.rules.records import Record
from spider_daily.strategies import lookahead
from spider_engine.expert.coaching.steps import Step, steps_of
from spider_engine.expert.coaching.tables import course_of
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
        return _hint(advice.steps, advice.reason, advice.ideas, wording).model_copy(
            update={
                "chance": round(advice.chance, 4),
                "chance_word": None if advice.trusted else chance_word(advice.chance, wording),
                "principle": advice.principle,
                "principle_title": principle_title(advice.principle, wording),
                "other_line": list(map(str, advice.other_line)) or None,
            }
        )
    if play := await run_in_thread(lookahead.hint, sight.mode, sight.position):
        steps = steps_of(course_of(sight.mode, sight.position, [play]))
        return _hint(steps, _TIDIES() if isinstance(play, Move) else _DEAL(), 1, wording)
    return _hint((), _NO_WAY(), 0, wording)


def _hint(steps: tuple[Step, ...], reason: Message, ideas: int, wording: Wording) -> Hint:
    play = steps[0].play if steps else None
    return Hint(
        action=str(play) if play else None,
        move=move_view(play) if isinstance(play, Move) else None,
        reason=wording.word(reason),
        line=[str(step.play) for step in steps],
        steps=step_views(steps, wording),
        ideas=ideas,
    )
