"""Numbers, dates and links as pages write them."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from starlette.datastructures import URL

from app.clock import clock_time


def plural(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def time_left(span: timedelta) -> str:
    """`static/js/pages/times.js` goes on counting in the same form."""
    minutes, seconds = divmod(max(0, int(span.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days} d {hours} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min {seconds} s"


def with_query(url: URL, **changes: object) -> str:
    """This page with some parameters changed, and those given as None removed. Paging starts over."""
    kept = url.remove_query_params(["cursor", *changes])
    changed = kept.include_query_params(
        **{name: value for name, value in changes.items() if value is not None}
    )
    return f"{changed.path}?{changed.query}".removesuffix("?")


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (clock_time, plural, long_date, short_date, time_left)
}
