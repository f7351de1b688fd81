"""What a game counts as. Every figure about a player's games, and every note on one, comes from here."""

from typing import Literal

from app.play.games.model import Origin, Outcome
from spider_daily.messages import Phrase

CountsAs = Literal["win", "loss", "helped", "under_way", "untouched", "from_record", "branched", "struck"]
PLAYED: tuple[CountsAs, ...] = ("win", "loss", "helped")

# For all but a plain win or loss.
NOTES: dict[CountsAs, Phrase] = {
    "under_way": Phrase("counts_under_way", "A game counts once it is over."),
    "helped": Phrase("counts_helped", "A game in which the solver showed its win counts as lost."),
    "untouched": Phrase("counts_untouched", "A free game given up before its first move does not count."),
    "from_record": Phrase("counts_from_record", "A game opened from a record does not count."),
    "branched": Phrase("counts_branched", "A game played on from the middle of another does not count."),
    "struck": Phrase("counts_struck", "A result that was struck does not count."),
}
NOTES_ON_BESTS = (
    Phrase(
        "counts_seen",
        "A deal that you have played before, and practice on a contest’s deal, set no best in moves or time.",
    ),
    Phrase("counts_untimed", "A game whose time your device could not measure offline sets no best time."),
)


def counts_as(
    origin: Origin, outcome: Outcome | None, *, assisted: bool, ranked: bool, touched: bool, struck: bool
) -> CountsAs:
    if origin in ("record", "branched"):
        return "from_record" if origin == "record" else "branched"
    if struck or not outcome:
        return "struck" if struck else "under_way"
    if assisted:
        return "helped"
    if outcome == "won":
        return "win"
    return "loss" if touched or ranked else "untouched"


def is_timed(origin: Origin) -> bool:
    return origin != "offline"
