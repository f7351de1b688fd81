"""Keeping a name from being worked out by the spreadsheet that opens it."""

from collections.abc import Mapping
from functools import cache

import regex
from babel.dates import get_month_names

_FORMULA = r"""[\s"]*[=+\-@＝＋－＠−]"""
# Opened with the other separator, a cell begins in the middle of a name.
_FORMULA_INSIDE = regex.compile(rf"(?<=[,;])(?={_FORMULA})")
_FORMULA_OR_ERROR = regex.compile(f"{_FORMULA}|#")
_LANGUAGES = ("en", "fi", "nb", "sv", "da", "de", "nl", "fr", "es", "it", "pt", "pl", "ja", "zh")
_TRUTH_VALUES = (
    "true", "false", "tosi", "epätosi", "sann", "usann", "sant", "falskt", "sand", "falsk", "wahr", "falsch",
    "waar", "onwaar", "vrai", "faux", "verdadero", "falso", "vero", "verdadeiro", "prawda", "fałsz",
)  # fmt: skip


def as_text(name: str) -> str:
    """With an apostrophe wherever a spreadsheet would see a formula, a number, a date or a truth value."""
    words = set(regex.findall(r"\p{L}+", name.casefold()))
    is_value = name.casefold() in _TRUTH_VALUES or (regex.search(r"\d", name) and words <= _words_in_values())
    return ("'" if is_value or _FORMULA_OR_ERROR.match(name) else "") + _FORMULA_INSIDE.sub("'", name)


@cache
def _words_in_values() -> frozenset[str]:
    months: list[Mapping[int, str]] = [
        get_month_names(width, context, language)
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
    ]
    names = " ".join(name for each in months for name in each.values()).casefold()
    return frozenset(
        [*regex.findall(r"\p{L}+", names), "e", "t", "a", "p", "am", "pm", "kr", "sept", "年", "日"]
    )
