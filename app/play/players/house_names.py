"""What the server's own three players are called. Nobody else may take these names, in any language."""

from functools import cache

from app.core.i18n.languages import languages
from app.play.players.names import name_key
from spider_daily.messages import Phrase
from spider_engine.expert.answers import Level

# By level, weakest first.
HOUSE_NAMES: dict[Level, Phrase] = {
    1: Phrase("house_beginner", "House Beginner"),
    2: Phrase("house_regular", "House Regular"),
    3: Phrase("house_expert", "House Expert"),
}


def is_house_name(name: str) -> bool:
    return name_key(name) in _keys()


@cache
def _keys() -> frozenset[str]:
    return frozenset(
        name_key(each.word(name())) for each in languages().values() for name in HOUSE_NAMES.values()
    )
