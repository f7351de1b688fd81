"""The games on offer. Ids and slugs are stored and published, so they never change."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from spider_daily.messages import Message, Phrase

VariantId = Literal["spider", "black_widow"]
SuitCount = Literal[1, 2, 4]
SUIT_COUNTS: tuple[SuitCount, ...] = (1, 2, 4)

_WITH_SUITS = Phrase("mode_title", "%(variant)s, %(count)s suit", "%(variant)s, %(count)s suits")
_WITHOUT_UNDO = Phrase("mode_without_undo", "%(mode)s, no undo")
_RELAXED = Phrase("mode_relaxed", "%(mode)s, relaxed deals")


@dataclass(frozen=True, slots=True)
class Variant:
    id: VariantId
    title: Phrase
    moves_mixed_groups: bool


SPIDER = Variant("spider", Phrase("spider", "Spider"), moves_mixed_groups=False)
BLACK_WIDOW = Variant("black_widow", Phrase("black_widow", "Black Widow"), moves_mixed_groups=True)
VARIANTS: dict[str, Variant] = {variant.id: variant for variant in (SPIDER, BLACK_WIDOW)}


@dataclass(frozen=True, slots=True)
class Mode:
    """Everything about how a game is played: a variant, a number of suits, and the rule options."""

    variant: Variant
    suits: SuitCount
    undo: bool = True
    deal_on_empty: bool = False

    @property
    def slug(self) -> str:
        options = ("" if self.undo else "-no-undo") + ("-relaxed" if self.deal_on_empty else "")
        return f"{self.variant.id.replace('_', '-')}-{self.suits}{options}"

    @property
    def title(self) -> Message:
        title = _WITH_SUITS(variant=self.variant.title(), count=self.suits)
        title = title if self.undo else _WITHOUT_UNDO(mode=title)
        return _RELAXED(mode=title) if self.deal_on_empty else title

    @property
    def options(self) -> dict[str, bool]:
        """The `rules` of the API and of records."""
        return {"undo": self.undo, "deal_on_empty": self.deal_on_empty}

    @property
    def ordinary(self) -> "Mode":
        """The same game with neither option."""
        return replace(self, undo=True, deal_on_empty=False)


MODES: dict[str, Mode] = {
    mode.slug: mode
    for mode in (
        Mode(variant, suits, undo, deal_on_empty)
        for deal_on_empty, undo, variant, suits in product(
            (False, True), (True, False), VARIANTS.values(), SUIT_COUNTS
        )
    )
}
ORDINARY_MODES = tuple(mode for mode in MODES.values() if mode == mode.ordinary)
DAILY_MODES = (Mode(SPIDER, 1), Mode(SPIDER, 2), Mode(SPIDER, 4), Mode(BLACK_WIDOW, 4))
# With one suit every group is of one suit, so all variants are the same game.
DISTINCT_MODES = tuple(mode for mode in ORDINARY_MODES if mode.suits > 1 or mode.variant is SPIDER)


def mode_of(variant: VariantId, suits: SuitCount, *, undo: bool = True, deal_on_empty: bool = False) -> Mode:
    return Mode(VARIANTS[variant], suits, undo, deal_on_empty)
