"""Months and periods, for pages that step through them."""

import calendar
from datetime import date, timedelta
from typing import Literal, NamedTuple

from app.play.results.standings import Period


class Span(NamedTuple):
    period: Period | Literal["day"]
    first: date
    last: date
    earlier: date | None
    """A day in the period before."""
    later: date | None
    """A day in the period after, once that has begun."""


def span_of(period: Period | Literal["day"], day: date, today: date) -> Span:
    if period == "all":
        return Span(period, day, day, None, None)
    if period == "day":
        first = last = day
    elif period == "week":
        first = day - timedelta(days=day.weekday())
        last = first + timedelta(days=6)
    else:
        first, last = day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
    return Span(
        period, first, last, first - timedelta(days=1), last + timedelta(days=1) if last < today else None
    )


def weeks_of(day: date) -> list[list[date | None]]:
    """The month of `day`, from Monday to Sunday, with None for the days of other months."""
    weeks = calendar.Calendar().monthdatescalendar(day.year, day.month)
    return [[each if each.month == day.month else None for each in week] for week in weeks]
