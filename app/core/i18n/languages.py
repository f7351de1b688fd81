"""The languages on offer. Each is a `.po` file, read as it is: there is nothing to compile."""

import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.support import Translations
from starlette.requests import HTTPConnection
from starlette.types import Scope

from spider_daily.messages import Conjunction, Value, Wording

CATALOGUE = Path(__file__).with_name("catalogue")
LANGUAGE_COOKIE = "spider_language"
# Norwegian, and Nynorsk, whose readers all know Bokmål.
_READ_AS = {"no": "nb", "nn": "nb"}
# More than any browser sends; the rest is not read.
_LONGEST_HEADER = 200


class Language(Wording):
    """A message that its catalogue lacks stays in English, so English itself has an empty catalogue."""

    def __init__(self, tag: str, catalog: Catalog) -> None:
        self.tag = tag
        self.catalog = catalog
        self.locale = Locale.parse(catalog.locale)
        compiled = io.BytesIO()
        write_mo(compiled, catalog)
        self._translations = Translations(io.BytesIO(compiled.getvalue()))

    @property
    def name(self) -> str:
        """The language's name in that language."""
        return (self.locale.language_name or self.tag).capitalize()

    def gettext(self, text: str) -> str:
        return self._translations.gettext(text)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self._translations.ngettext(singular, plural, count)

    def pgettext(self, context: str, text: str) -> str:
        return str(self._translations.pgettext(context, text))

    def shown(self, values: Mapping[str, Value]) -> dict[str, str]:
        return {name: self._shown(name, value) for name, value in values.items()}

    def number(self, value: float) -> str:
        return _formatted(value, self.locale)

    def join(self, items: Sequence[str], conjunction: Conjunction = "and") -> str:
        return format_list(items, "or" if conjunction == "or" else "standard", self.locale)


@lru_cache(maxsize=4096, typed=True)
def _formatted(value: float, locale: Locale) -> str:
    """Kept, since Babel parses its pattern anew for each number."""
    return format_decimal(value, locale=locale)


def read_language(file: Path) -> Language:
    """`fi.po` is the language `fi`."""
    with file.open("rb") as lines:
        return Language(file.stem, read_po(lines, locale=file.stem, abort_invalid=True))


@cache
def languages() -> dict[str, Language]:
    english = Language("en", Catalog(locale="en_GB"))
    return {each.tag: each for each in (english, *map(read_language, sorted(CATALOGUE.glob("*.po"))))}


def language_of(scope: Scope) -> Language:
    """The language in which a request is answered. A page's scripts ask the API for that of their page."""
    request = HTTPConnection(scope)
    chosen = None if scope["path"].startswith("/api/") else request.cookies.get(LANGUAGE_COOKIE)
    return languages().get(chosen or "") or choose_language(request.headers.get("accept-language", ""))


def choose_language(accept_language: str) -> Language:
    """The language that an `Accept-Language` header ranks highest, or else English."""
    offered = languages()
    best, best_quality = offered["en"], 0.0
    for wish in accept_language[:_LONGEST_HEADER].lower().replace(" ", "").split(","):
        tag, _, quality = wish.partition(";q=")
        base = tag.partition("-")[0]
        language = offered.get(base) or offered.get(_READ_AS.get(base, ""))
        with suppress(ValueError):
            if language and float(quality or 1) > best_quality:
                best, best_quality = language, float(quality or 1)
    return best
