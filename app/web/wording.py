"""Numbers, times and dates as pages write them."""

from collections.abc import Callable
from typing import Any

from app.leaderboards.sharing import clock_time

FILTERS: dict[str, Callable[..., Any]] = {"clock_time": clock_time}
