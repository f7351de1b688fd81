"""The games on offer. Ids are stored and published, so they never change."""

from dataclasses import dataclass
from typing import Literal

VariantId = Literal["spider", "black_widow"]
SuitCount = Literal[1, 2, 4]
SUIT_COUNTS: tuple[SuitCount, ...] = (1, 2, 4)


@dataclass(frozen=True, slots=True)
class Variant:
    id: VariantId
    title: str
    moves_mixed_groups: bool


SPIDER = Variant("spider", "Spider", moves_mixed_groups=False)
BLACK_WIDOW = Variant("black_widow", "Black Widow", moves_mixed_groups=True)
VARIANTS: dict[str, Variant] = {variant.id: variant for variant in (SPIDER, BLACK_WIDOW)}


@dataclass(frozen=True, slots=True)
class Mode:
    """A variant played with a number of suits."""

    variant: Variant
    suits: SuitCount

    @property
    def slug(self) -> str:
        return f"{self.variant.id.replace('_', '-')}-{self.suits}"

    @property
    def title(self) -> str:
        return f"{self.variant.title}, {self.suits} suit{'s' if self.suits > 1 else ''}"


MODES: dict[str, Mode] = {
    mode.slug: mode
    for mode in (Mode(variant, suits) for variant in VARIANTS.values() for suits in SUIT_COUNTS)
}
DAILY_MODES = (Mode(SPIDER, 1), Mode(SPIDER, 2), Mode(SPIDER, 4), Mode(BLACK_WIDOW, 4))
# With one suit every group is of one suit, so all variants are the same game.
DISTINCT_MODES = tuple(mode for mode in MODES.values() if mode.suits > 1 or mode.variant is SPIDER)


def mode_of(variant: VariantId, suits: SuitCount) -> Mode:
    return Mode(VARIANTS[variant], suits)
