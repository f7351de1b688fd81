"""Pydantic's findings as our own messages, which can be translated."""

import re
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError

from app.core import reasons
from app.core.errors import InvalidRequest
from spider_daily.messages import Message
from spider_daily.rules.errors import Malformed, in_field, quoted
from spider_daily.rules.reasons import NOT_A_CHOICE

_MOST_FAULTS = 3
_PLAIN = {
    "missing": reasons.MISSING,
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), reasons.NOT_WHOLE_NUMBER),
    **dict.fromkeys(("string_type", "string_unicode"), reasons.NOT_TEXT),
    **dict.fromkeys(("bool_type", "bool_parsing"), reasons.NOT_BOOLEAN),
    **dict.fromkeys(("model_type", "model_attributes_type", "dict_type"), reasons.NOT_OBJECT),
    "list_type": reasons.NOT_LIST,
}
# With the name under which pydantic gives the bound.
_BOUNDED = {
    "greater_than_equal": (reasons.TOO_SMALL, "ge"),
    "less_than_equal": (reasons.TOO_BIG, "le"),
    "string_too_short": (reasons.TOO_SHORT, "min_length"),
    "string_too_long": (reasons.TOO_LONG, "max_length"),
    "too_short": (reasons.TOO_FEW_ITEMS, "min_length"),
    "too_long": (reasons.TOO_MANY_ITEMS, "max_length"),
}


def invalid_request(error: RequestValidationError) -> InvalidRequest:
    if isinstance(error.body, bytes):
        return InvalidRequest(in_field("body", reasons.BODY_WITHOUT_TYPE()))
    faults = [_name_the_field(fault) for fault in error.errors()[:_MOST_FAULTS]]
    return InvalidRequest(reasons.SEVERAL_FAULTS(faults=faults) if len(faults) > 1 else faults[0])


def _name_the_field(fault: Mapping[str, Any]) -> Message:
    if fault["type"] == "json_invalid":
        return in_field("body", reasons.BODY_NOT_JSON(character=fault["loc"][-1]))
    field = ".".join(map(str, fault["loc"][1:])) or fault["loc"][0]
    if fault["type"] == "extra_forbidden":
        return in_field(quoted(field), reasons.UNKNOWN_FIELD())
    return in_field(field, _cause(fault["type"], fault.get("ctx", {})))


def _cause(kind: str, context: Mapping[str, Any]) -> Message:
    if isinstance(error := context.get("error"), Malformed):
        return error.message
    if kind in _BOUNDED:
        reason, bound = _BOUNDED[kind]
        return reason(count=context[bound])
    if kind == "literal_error":
        return NOT_A_CHOICE(choices=re.split(", | or ", context["expected"].replace("'", "")))
    if kind == "string_pattern_mismatch":
        return reasons.NOT_PATTERN(pattern=context["pattern"])
    return _PLAIN.get(kind, reasons.NOT_VALID)()
