"""Query parameters of pages. Unlike the API, a page ignores unknown ones: chat programs add their own."""

from typing import Annotated

from fastapi import Depends, Query

from app.errors import InvalidRequest
from app.rules.variants import DAILY_MODES, MODES, Mode


async def _mode(mode: str = DAILY_MODES[0].slug) -> Mode:
    if mode not in MODES:
        raise InvalidRequest(f"mode: must be one of {', '.join(MODES)}")
    return MODES[mode]


ChosenMode = Annotated[Mode, Depends(_mode)]
Cursor = Annotated[str | None, Query(max_length=200)]
