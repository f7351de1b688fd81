"""Query parameters of pages. Unlike the API, a page ignores unknown ones: chat programs add their own."""

from typing import Annotated

from fastapi import Depends, Query

from app.core.errors import InvalidRequest
from app.web.pages.field_limits import LONGEST
from spider_daily.rules.errors import in_field
from spider_daily.rules.modes import DAILY_MODES, ORDINARY_MODES, Mode
from spider_daily.rules.reasons import NOT_A_CHOICE

_MODES = {mode.slug: mode for mode in ORDINARY_MODES}


async def _mode(mode: str = DAILY_MODES[0].slug) -> Mode:
    if mode not in _MODES:
        raise InvalidRequest(in_field("mode", NOT_A_CHOICE(choices=list(_MODES))))
    return _MODES[mode]


ChosenMode = Annotated[Mode, Depends(_mode)]
Cursor = Annotated[str | None, Query(max_length=200)]
Search = Annotated[str, Query(max_length=LONGEST["search"], pattern=r"^[^\x00]*$")]
