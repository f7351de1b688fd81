"""To all but an operator the console does not exist: its routes match no request that has not passed this gate."""

from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from fastapi import APIRouter, Request
from fastapi.routing import APIRoute
from sqlalchemy import Connection, select
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from app.core.db.tables import players, tokens
from app.core.errors import NotFound, Unavailable
from app.core.http.routing import PREFIX
from app.manage.admin.audit import Operator
from app.play.players.caller import Caller, caller_of

T = TypeVar("T")
P = ParamSpec("P")

_PLACES = ("/admin", f"{PREFIX}/admin")
_PASSED = "spider.operator"


class OperatorGate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith(_PLACES):
            caller = caller_of(Request(scope))
            with suppress(Unavailable):
                scope[_PASSED] = caller.token_hash and await caller.services.db.read(
                    lambda connection: _operator_name(connection, caller)
                )
        await self.app(scope, receive, send)


class _ConsoleRoute(APIRoute):
    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches(scope) if scope.get(_PASSED) else (Match.NONE, {})


def console_router(prefix: str) -> APIRouter:
    return APIRouter(prefix=prefix, include_in_schema=False, route_class=_ConsoleRoute)


async def as_operator(
    caller: Caller,
    reason: str,
    operation: Callable[Concatenate[Operator, P], T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """The role is checked again in the transaction that uses it."""

    def write(connection: Connection, me: str) -> T:
        if not (name := _operator_name(connection, caller)):
            raise NotFound
        return operation(Operator(connection, me, name, reason, caller.services.clock()), *args, **kwargs)

    return await caller.write(write)


def _operator_name(connection: Connection, caller: Caller) -> str | None:
    """Only a sign-in will do: an API token was given to a program, to play with."""
    name: str | None = connection.scalar(
        select(players.c.name)
        .join(tokens)
        .where(tokens.c.hash == caller.token_hash, tokens.c.kind == "sign_in")
        .where(players.c.operator, players.c.password_hash.is_not(None), ~players.c.banned)
    )
    return name
