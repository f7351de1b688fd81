"""Links as pages write them."""

from urllib.parse import urlencode

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from starlette.datastructures import URL
from starlette.requests import Request

from app.core.http.routing import PREFIX


def with_query(root: str, url: URL, /, **changes: object) -> str:
    """This page with some parameters changed, and those given as None removed. Paging starts over."""
    kept = url.remove_query_params(["cursor", *changes])
    changed = kept.include_query_params(
        **{name: value for name, value in changes.items() if value is not None}
    )
    return f"{root}{changed.path}?{changed.query}".removesuffix("?")


def spreadsheet_link(root: str, request: Request, route: str, /, **query: object) -> str:
    """Excel splits at semicolons where the decimal mark is a comma, so the browser's own language decides."""
    first = request.headers.get("accept-language", "")[:35].split(",")[0].split(";")[0].strip()
    try:
        separator = "semicolon" if get_decimal_symbol(Locale.parse(first, sep="-")) == "," else "comma"
    except (ValueError, UnknownLocaleError):
        separator = "comma"
    return f"{root}{PREFIX}{route}?{urlencode(query | {'format': 'csv', 'separator': separator})}"
