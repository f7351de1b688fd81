"""Errors on the wire (RFC 9457), and in the OpenAPI description."""

import json
from collections import defaultdict
from http import HTTPStatus
from typing import Any, get_args

from fastapi import Response
from pydantic import Field
from starlette.types import Scope

from app.core import errors
from app.core.errors import Problem, TryLater
from app.core.http.schemas import Answer
from app.core.i18n.languages import language_of
from spider_daily.messages import ENGLISH, Wording
from spider_daily.rules.errors import Refusal, RefusalCode
from spider_daily.rules.reasons import DIFFERENT_SUITS

MEDIA_TYPE = "application/problem+json"
_REFUSAL_EXAMPLE = Refusal("illegal_move", DIFFERENT_SUITS(upper_card="6H", lower_card="7C"), (3,))
# Any route may meet these.
_COMMON = (errors.TooLarge, errors.InvalidRequest, errors.Unavailable)


class ProblemDetails(Answer):
    type: str
    title: str
    status: int
    code: str
    """Stable, for programs."""
    detail: str
    """For people, in the language of `Accept-Language`. Columns count from 1 here."""
    reason: str
    """Names the sentence in `detail`, for clients that word it themselves."""
    values: dict[str, Any]
    """What fills that sentence. Columns count from 0, and a `cause` is a `reason` with `values` of its own."""
    columns: list[int] = Field(default_factory=list)
    """When the rules refuse an action: the columns concerned, counted from 0."""


def problem_body(error: Problem | Refusal, wording: Wording = ENGLISH) -> dict[str, Any]:
    status = HTTPStatus.CONFLICT if isinstance(error, Refusal) else HTTPStatus(error.status)
    body = {"type": "about:blank", "title": status.phrase, "status": status.value}
    body |= {"code": error.code, "detail": wording.word(error.message), **error.message.to_json()}
    return {**body, "columns": list(error.columns)} if isinstance(error, Refusal) else body


def problem_headers(error: Problem | Refusal) -> dict[str, str]:
    if isinstance(error, TryLater):
        return {"Retry-After": str(error.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if isinstance(error, errors.Unauthenticated) else {}


def problem_response(error: Problem | Refusal, scope: Scope) -> Response:
    body = problem_body(error, language_of(scope))
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    return Response(content, body["status"], problem_headers(error), MEDIA_TYPE)


def documented(*kinds: type[Problem] | type[Refusal]) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that may raise `kinds`."""
    examples: dict[int, list[Problem | Refusal]] = defaultdict(list)
    for kind in dict.fromkeys((*kinds, *_COMMON)):
        example = kind() if issubclass(kind, Problem) else _REFUSAL_EXAMPLE
        examples[problem_body(example)["status"]].append(example)
    return {status: _describe(examples[status]) for status in sorted(examples)}


def _describe(examples: list[Problem | Refusal]) -> dict[str, Any]:
    codes = [
        code
        for each in examples
        for code in (get_args(RefusalCode) if isinstance(each, Refusal) else [each.code])
    ]
    content = {
        "schema": {"$ref": "#/components/schemas/ProblemDetails"},
        "examples": {each.code: {"value": problem_body(each)} for each in examples},
    }
    described = {"description": ", ".join(f"`{code}`" for code in codes), "content": {MEDIA_TYPE: content}}
    if isinstance(examples[0], TryLater):
        header = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
        return {**described, "headers": {"Retry-After": header}}
    return described
