"""A visit to the provider. Its secrets wait in a cookie, so that any server can finish it, for that browser only."""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import quote, unquote

from fastapi import Response

from app.play.players.caller import Caller

_SECONDS = 30 * 60
_MOST_AT_ONCE = 3


@dataclass(frozen=True, slots=True)
class Flow:
    state: str
    nonce: str
    code_verifier: str
    way_back: str


def new_flow(way_back: str) -> Flow:
    return Flow(secrets.token_hex(16), secrets.token_hex(16), secrets.token_hex(32), way_back)


def keep(caller: Caller, response: Response, flow: Flow) -> None:
    """Each flow has its own cookie, since several tabs may be signing in. Browsers list the oldest first."""
    earlier = [
        name for name in caller.request.cookies if re.fullmatch(_cookie_name(caller, "[0-9a-f]+"), name)
    ]
    for name in earlier[: 1 - _MOST_AT_ONCE]:
        _set_cookie(caller, response, name, "")
    value = f"{flow.nonce}.{flow.code_verifier}.{quote(flow.way_back, safe='')}"
    _set_cookie(caller, response, _cookie_name(caller, flow.state), value)


def find(caller: Caller, state: str) -> Flow | None:
    """None unless this browser began the flow that has this state."""
    match caller.request.cookies.get(_cookie_name(caller, state), "").split(".", 2):
        case [nonce, code_verifier, way_back] if nonce and code_verifier:
            return Flow(state, nonce, code_verifier, unquote(way_back))
    return None


def forget(caller: Caller, response: Response, flow: Flow) -> None:
    _set_cookie(caller, response, _cookie_name(caller, flow.state), "")


def _cookie_name(caller: Caller, state: str) -> str:
    return f"{caller.services.cookie_names[0]}_sso_{state}"


def _set_cookie(caller: Caller, response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        path=f"{caller.services.settings.root}/sso",
        max_age=_SECONDS if value else 0,
        httponly=True,
        samesite="lax",
        secure=caller.origin.startswith("https:"),
    )
