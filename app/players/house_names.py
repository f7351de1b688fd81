"""What the server's own three players are called. Nobody else may take these names, in any language."""

from functools import cache

from app.expert.answers import Level
from app.language.languages import languages
from app.players.names import name_key
from spider_daily.messages import Reason

# By level, weakest first.
HOUSE_NAMES: dict[Level, Reason] = {
    1: Reason("house_beginner", "House Beginner"),
    2: Reason("house_regular", "House Regular"),
    3: Reason("house_expert", "House Expert"),
}


def is_house_name(name: str) -> bool:
    return name_key(name) in _keys()


@cache
def _keys() -> frozenset[str]:
    return frozenset(
        name_key(each.word(name())) for each in languages().values() for name in HOUSE_NAMES.values()
    )
