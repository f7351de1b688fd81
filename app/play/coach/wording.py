"""What hints and reports word alike."""

from collections.abc import Iterable

from app.play.coach.schemas import StepView
from spider_daily.messages import Phrase, Wording
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.coaching.steps import Step

# Each with the chance from which it holds.
_CHANCE_WORDS = (
    (0.9, Phrase("chance_very_good", "very good")),
    (0.65, Phrase("chance_good", "good")),
    (0.35, Phrase("chance_fair", "fair")),
    (0.1, Phrase("chance_poor", "poor")),
    (0.0, Phrase("chance_very_poor", "very poor")),
)


def chance_word(chance: float, wording: Wording) -> str:
    return wording.word(next(phrase for least, phrase in _CHANCE_WORDS if chance >= least)())


def step_views(steps: Iterable[Step], wording: Wording) -> list[StepView]:
    return [
        StepView(action=str(each.play), purpose=each.purpose, text=wording.word(each.text)) for each in steps
    ]


def principle_title(principle: str | None, wording: Wording) -> str | None:
    return wording.word(PRINCIPLES[principle].title()) if principle else None
