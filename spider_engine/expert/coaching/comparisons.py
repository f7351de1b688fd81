"""A better line beside the one that was played: what separates them, and the move where that shows."""

from dataclasses import dataclass

from spider_daily.messages import Message, Phrase
from spider_daily.rules.actions import Play
from spider_daily.rules.cards import Card
from spider_engine.expert.coaching.aims import aim_of
from spider_engine.expert.coaching.key_moves import first_difference
from spider_engine.expert.coaching.principles import separating
from spider_engine.expert.coaching.steps import as_played
from spider_engine.expert.coaching.tables import Course

SOUND = Phrase("verdict_sound", "No clearly better line was found.")
RESIGNED = Phrase("verdict_resigned", "The game ended here, with play still possible.")
BETTER_LINE = Phrase("verdict_better_line", "The better line: %(idea)s")
_WITH_FAULT = Phrase("verdict_with_fault", "%(fault)s The better line: %(idea)s")


@dataclass(frozen=True, slots=True)
class PlayedMove:
    play: Play
    card: Card | None
    text: Message


@dataclass(frozen=True, slots=True)
class Comparison:
    better: Course
    principle: str | None
    key_move: int
    """The index in the better line. The line up to it makes the point."""
    played: PlayedMove
    """What stands against the key move, in the line that was played."""
    reason: Message


def compare(better: Course, played: Course) -> Comparison:
    if principle := separating(better, played):
        key_move, blamed = principle.key_moves(better, played)
        reason = _WITH_FAULT(fault=principle.fault(), idea=aim_of(better))
    else:
        key_move, blamed = first_difference(better, played)
        reason = BETTER_LINE(idea=aim_of(better))
    move = PlayedMove(played.plays[blamed], played.moved_card(blamed), as_played(played, blamed))
    return Comparison(better, principle.id if principle else None, key_move, move, reason)
