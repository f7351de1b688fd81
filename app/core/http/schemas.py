"""Base classes and field types for requests and answers."""

import base64
import binascii
import datetime as dt
import re
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from app.core import reasons
from app.core.errors import InvalidRequest
from spider_daily.rules.errors import Malformed, in_field
from spider_daily.rules.modes import Mode, SuitCount, VariantId, mode_of

# More than any body has.
_MOST_FIELDS = 32


class Body(BaseModel):
    """An unknown field is an error, so that a typo is never ignored."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _few_unknown_fields(cls, given: object) -> object:
        """Each would become an error of its own, and only the first few are reported."""
        if not isinstance(given, dict) or len(given) <= _MOST_FIELDS:
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        return dict(islice(given.items(), _MOST_FIELDS)) | {
            name: given[name] for name in known if name in given
        }


class Parameters(BaseModel):
    """A query string, as strict about unknown names as a body is."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


def digit(value: object) -> object:
    """In a query a number is text, which a `Literal` would not take."""
    return int(value) if value in tuple("0123456789") else value


def _not_boolean(value: object) -> object:
    return str(value) if isinstance(value, bool) else value


def _calendar_day(text: object) -> dt.date:
    # Left to pydantic, a number would pass as a timestamp.
    try:
        day = dt.date.fromisoformat(str(text))
    except ValueError:
        raise Malformed(reasons.NOT_A_DATE()) from None
    if not 2000 <= day.year < 3000:
        raise Malformed(reasons.YEAR_OUT_OF_RANGE())
    return day


Day = Annotated[dt.date, BeforeValidator(_calendar_day)]
SuitsInQuery = Annotated[SuitCount, BeforeValidator(digit)]


class RuleOptions(Body):
    undo: bool = True
    """`false`: undo and redo are refused."""
    deal_on_empty: bool = False
    """`true`: the stock may be dealt while a column is empty."""


class SuitsBody(Body):
    variant: VariantId = "spider"
    suits: Annotated[SuitCount, BeforeValidator(_not_boolean)] = 4

    def mode_with(self, rules: RuleOptions | None) -> Mode:
        return mode_of(self.variant, self.suits, **(rules or RuleOptions()).model_dump())


class ModeBody(SuitsBody):
    rules: RuleOptions | None = None

    @property
    def mode(self) -> Mode:
        return self.mode_with(self.rules)


class PageParameters(Parameters):
    limit: int = Field(default=50, ge=1, le=100)
    cursor: str | None = Field(default=None, max_length=200)
    """`next` from the page before."""


def make_cursor(*key: int | str) -> str:
    return base64.urlsafe_b64encode(" ".join(map(str, key)).encode()).decode().rstrip("=")


def read_cursor(cursor: str, *kinds: type[int] | type[str]) -> tuple[int | str, ...]:
    """The key in a cursor, whose parts are of `kinds`."""
    shape = " ".join("([0-9]{1,18})" if kind is int else "([a-z0-9]+)" for kind in kinds)
    try:
        match = re.fullmatch(shape, base64.urlsafe_b64decode(cursor + "==").decode())
    except (binascii.Error, ValueError):
        match = None
    if not match:
        raise InvalidRequest(in_field("cursor", reasons.NOT_A_CURSOR()))
    return tuple(kind(part) for kind, part in zip(kinds, match.groups(), strict=True))
