"""The part of the catalogue that some scripts need. `static/js/shared/language.js` reads it from the page."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from app.core.i18n.languages import Language
from spider_daily.messages import PHRASES

# ESLint sees to it that these are given plain texts. Babel's own reader misses a call inside another.
_TEXT = r'("(?:[^"\\\n]|\\.)*")'
_CALL = re.compile(rf"(?<![\w.])(_|ngettext|pgettext|reason)\(\s*{_TEXT}(?:,\s*{_TEXT})?")
# Enough to meet each plural form of any language.
_SAMPLE_COUNTS = range(120)


class Entry(NamedTuple):
    text: str
    plural: str | None = None
    context: str | None = None


def entries_in(script: str) -> Iterator[Entry]:
    for function, first, second in _CALL.findall(script):
        if function == "_":
            yield Entry(json.loads(first))
        elif function == "ngettext":
            yield Entry(json.loads(first), json.loads(second))
        elif function == "pgettext":
            yield Entry(json.loads(second), context=json.loads(first))


def catalogue_for(language: Language, scripts: Iterable[str]) -> dict[str, Any]:
    """Scripts hold their own English, so only what differs is sent. They know a reason by its name alone."""
    texts, reasons = {}, {}
    for script in scripts:
        for entry in entries_in(script):
            if (worded := _worded(language, entry)) not in _as_in_english(entry):
                texts[f"{entry.context}\x04{entry.text}" if entry.context else entry.text] = worded
        for function, name, _ in _CALL.findall(script):
            if function == "reason":
                reason = PHRASES[json.loads(name)]
                reasons[reason.name] = _worded(language, Entry(reason.text, reason.plural))
    return {"texts": texts, "reasons": reasons}


def _worded(language: Language, entry: Entry) -> str | dict[str, str]:
    """A plural's forms go by the names that `Intl.PluralRules` gives them."""
    if entry.plural:
        counts = {language.locale.plural_form(count): count for count in _SAMPLE_COUNTS}
        return {form: language.ngettext(entry.text, entry.plural, count) for form, count in counts.items()}
    return language.pgettext(entry.context, entry.text) if entry.context else language.gettext(entry.text)


def _as_in_english(entry: Entry) -> tuple[object, ...]:
    return entry.text, {"one": entry.text, "other": entry.plural}
