"""A length of time as a person says it."""

import math

from spider_daily.messages import Message, Phrase

_SECONDS = Phrase("in_seconds", "%(count)s second", "%(count)s seconds")
_MINUTES = Phrase("in_minutes", "%(count)s minute", "%(count)s minutes")
_HOURS = Phrase("in_hours", "%(count)s hour", "%(count)s hours")


def in_words(seconds: int) -> Message:
    """Rounded up, so that whoever waits so long has waited enough."""
    minutes = math.ceil(seconds / 60)
    if seconds < 60:
        return _SECONDS(count=seconds)
    return _HOURS(count=minutes // 60) if minutes % 60 == 0 else _MINUTES(count=minutes)
