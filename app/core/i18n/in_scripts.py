"""The part of the catalogue that some scripts need. `static/js/shared/language.js` reads it from the page."""

import io
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from babel.messages.extract import extract_javascript

from app.core.i18n.languages import Language
from spider_daily.messages import PHRASES

# ESLint ensures that these are given string literals.
_FUNCTIONS = ("_", "ngettext", "pgettext", "reason")
# Enough to meet each plural form of any language.
_SAMPLE_COUNTS = range(120)


class Entry(NamedTuple):
    text: str
    plural: str | None = None
    context: str | None = None


def entries_in(script: str) -> Iterator[Entry]:
    for function, texts in calls_in(script):
        if function == "_":
            yield Entry(texts[0])
        elif function == "ngettext":
            yield Entry(texts[0], texts[1])
        elif function == "pgettext":
            yield Entry(texts[1], context=texts[0])


@cache
def calls_in(script: str) -> list[tuple[str, tuple[str, ...]]]:
    """The name and arguments of each call. Babel misses a call inside another, which a test forbids."""
    options: Any = {"jsx": False, "parse_template_string": True}
    calls: Iterable[Any] = extract_javascript(
        io.BytesIO(script.encode()), dict.fromkeys(_FUNCTIONS), (), options
    )
    return [(function, texts if isinstance(texts, tuple) else (texts,)) for _, function, texts, _ in calls]


def catalogue_for(language: Language, scripts: Iterable[str]) -> dict[str, Any]:
    """Scripts hold their own English, so only what differs is sent. They know a `Phrase` by its name alone."""
    texts, reasons = {}, {}
    for script in scripts:
        for entry in entries_in(script):
            if (worded := _worded(language, entry)) not in _as_in_english(entry):
                texts[f"{entry.context}\x04{entry.text}" if entry.context else entry.text] = worded
        for phrase in (PHRASES[names[0]] for function, names in calls_in(script) if function == "reason"):
            reasons[phrase.name] = _worded(language, Entry(phrase.text, phrase.plural))
    return {"texts": texts, "reasons": reasons}


def _worded(language: Language, entry: Entry) -> str | dict[str, str]:
    """A plural's forms go by the names that `Intl.PluralRules` gives them."""
    if entry.plural:
        counts = {language.locale.plural_form(count): count for count in _SAMPLE_COUNTS}
        return {form: language.ngettext(entry.text, entry.plural, count) for form, count in counts.items()}
    return language.pgettext(entry.context, entry.text) if entry.context else language.gettext(entry.text)


def _as_in_english(entry: Entry) -> tuple[object, ...]:
    return entry.text, {"one": entry.text, "other": entry.plural}
