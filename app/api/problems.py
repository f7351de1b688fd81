"""Errors on the wire (RFC 9457), and in the OpenAPI description."""

import json
from collections import defaultdict
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, get_args

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field

from app import errors
from app.api.schemas import Answer
from app.errors import Problem, TryLater
from app.rules.errors import Refusal, RefusalCode, quoted

MEDIA_TYPE = "application/problem+json"
_REFUSAL_EXAMPLE = Refusal(
    "illegal_move", "The 6♥ and 7♣ are different suits, so they cannot move together.", (3,)
)
# Any route may meet these.
_COMMON = (errors.TooLarge, errors.InvalidRequest, errors.Unavailable)


class ProblemDetails(Answer):
    type: str
    title: str
    status: int
    code: str
    """Stable, for programs."""
    detail: str
    """For people. Columns count from 1 here."""
    columns: list[int] = Field(default_factory=list)
    """When the rules refuse an action: the columns concerned, counted from 0."""


def problem_body(error: Problem | Refusal) -> dict[str, Any]:
    status = HTTPStatus.CONFLICT if isinstance(error, Refusal) else HTTPStatus(error.status)
    body = {"type": "about:blank", "title": status.phrase, "status": status.value}
    body |= {"code": error.code, "detail": error.detail}
    return {**body, "columns": list(error.columns)} if isinstance(error, Refusal) else body


def problem_headers(error: Problem | Refusal) -> dict[str, str]:
    if isinstance(error, TryLater):
        return {"Retry-After": str(error.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if isinstance(error, errors.Unauthenticated) else {}


def problem_response(error: Problem | Refusal) -> Response:
    body = problem_body(error)
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    return Response(content, body["status"], problem_headers(error), MEDIA_TYPE)


def invalid_request(error: RequestValidationError) -> errors.InvalidRequest:
    if isinstance(error.body, bytes):
        return errors.InvalidRequest("body: send JSON, with the header `Content-Type: application/json`")
    return errors.InvalidRequest("; ".join(map(_name_the_field, error.errors()[:3])))


def _name_the_field(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"body: not JSON at character {fault['loc'][-1]} ({fault['ctx']['error']})"
    field = ".".join(map(str, fault["loc"][1:])) or fault["loc"][0]
    if fault["type"] == "extra_forbidden":
        return f"{quoted(field)}: there is no such field"
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}"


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
