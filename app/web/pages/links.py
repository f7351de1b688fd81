"""Links as pages write them."""

import re
from contextlib import suppress
from urllib.parse import urlencode

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from starlette.datastructures import URL
from starlette.requests import Request

from app.core.http.routing import PREFIX
from app.core.i18n.languages import language_of

# A page of this site and no other: no host, no `..`, and no braces, which a form would fill from its answer.
_OWN_PAGE = re.compile(r"/([\w-]+(/[\w-]+)*)?(\?[\w=&%.+~-]*)?", re.ASCII)
_LONGEST_WAY_BACK = 1000
_SIGN_IN_PAGES = ("/account", "/welcome", "/reset", "/sso")


def way_back(address: str) -> str | None:
    """`address`, from the site's root, if a sign-in may lead back to it."""
    is_own = len(address) <= _LONGEST_WAY_BACK and _OWN_PAGE.fullmatch(address)
    return address if is_own and not address.startswith(_SIGN_IN_PAGES) else None


def sign_in_link(root: str, url: URL) -> str:
    """The account page, from which a sign-in comes back to this one."""
    return leading_back(f"{root}/account", _way_back_to(url))


def sso_link(root: str, request: Request) -> str:
    """Single sign-on, which comes back to this page, or to the one that this page was to lead back to."""
    back = _way_back_to(request.url) or way_back(request.query_params.get("next", ""))
    return leading_back(f"{root}/sso", back)


def leading_back(address: str, back: str | None) -> str:
    return f"{address}?{urlencode({'next': back}, safe='/')}" if back else address


def _way_back_to(url: URL) -> str | None:
    return way_back(url.query and f"{url.path}?{url.query}") or way_back(url.path)


def with_query(root: str, url: URL, /, **changes: object) -> str:
    """This page with some parameters changed, and those given as None removed. Paging starts over."""
    kept = url.remove_query_params(["cursor", *changes])
    changed = kept.include_query_params(
        **{name: value for name, value in changes.items() if value is not None}
    )
    return f"{root}{changed.path}?{changed.query}".removesuffix("?")


def spreadsheet_link(root: str, request: Request, route: str, /, **query: object) -> str:
    """In the page's language, which the API would not know of if the switch has chosen it."""
    options = {"format": "csv", "separator": _separator(request), "language": language_of(request.scope).tag}
    return f"{root}{PREFIX}{route}?{urlencode(query | options | {'members': 'true'})}"


def _separator(request: Request) -> str:
    """Excel splits at semicolons where the decimal mark is a comma, so the browser's own language decides."""
    first = request.headers.get("accept-language", "")[:35].split(",")[0].split(";")[0].strip()
    # Babel does not know every pair of a language and a country, such as no-NO.
    for tag in (first, first.partition("-")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return "semicolon" if get_decimal_symbol(Locale.parse(tag, sep="-")) == "," else "comma"
    return "comma"
