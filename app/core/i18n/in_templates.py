"""Translation in templates: `_`, `ngettext`, `pgettext`, and filters for dates and numbers."""

from collections.abc import Mapping
from datetime import date, datetime
from functools import partial

import jinja2
from babel.dates import format_date, format_datetime, format_interval, format_skeleton, get_day_names
from babel.numbers import format_percent
from markupsafe import Markup, escape

from app.core.i18n.languages import Language
from spider_daily.messages import Message, Value


def install_language(environment: jinja2.Environment, language: Language) -> None:
    locale = language.locale

    def gettext(text: str, /, **values: Value) -> str:
        return _filled(language, text, language.gettext(text), values)

    def ngettext(singular: str, plural: str, count: int, /, **values: Value) -> str:
        return _filled(
            language, plural, language.ngettext(singular, plural, count), {"count": count, **values}
        )

    def pgettext(context: str, text: str, /, **values: Value) -> str:
        return _filled(language, text, language.pgettext(context, text), values)

    def date_and_time(moment: datetime) -> str:
        return format_datetime(moment, "medium", locale=locale)

    def date_range(first: date, last: date) -> str:
        return format_interval(first, last, "yMMMd", locale=locale)

    weekdays = get_day_names("abbreviated", "stand-alone", locale)
    environment.finalize = lambda value: language.word(value) if isinstance(value, Message) else value
    environment.globals.update(
        _=gettext,
        ngettext=ngettext,
        pgettext=pgettext,
        language=language,
        weekdays=[weekdays[day] for day in range(7)],
    )
    environment.filters.update(
        number=language.number,
        percent=partial(format_percent, locale=locale),
        long_date=partial(format_date, format="full", locale=locale),
        short_date=partial(format_skeleton, "MMMd", locale=locale),
        month=partial(format_skeleton, "yMMMM", locale=locale),
        date_and_time=date_and_time,
        date_range=date_range,
    )


def _filled(language: Language, source: str, sentence: str, values: Mapping[str, Value]) -> str:
    """Plain text, unless the English has tags or a value is markup. Other values are escaped either way."""
    shown = language.shown(values)
    if "<" in source:
        return Markup(sentence) % shown
    if any(isinstance(value, Markup) for value in shown.values()):
        return escape(sentence) % shown
    return sentence % shown
