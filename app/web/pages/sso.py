"""The visit to the provider of single sign-on, and the question that may follow it."""

import asyncio
from importlib import import_module
from typing import Annotated, Any

import structlog
from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from app.core.errors import Forbidden, NotFound, Problem, Unavailable
from app.core.http.problems import problem_headers
from app.core.throttling.rates import Rate
from app.manage.accounts.routes import go_on_as
from app.manage.sso import faults, flows, identities, questions, signing_on
from app.manage.sso.flows import Flow
from app.play.players.caller import Caller, CallerDependency
from app.play.players.service import public_players
from app.web.pages.links import leading_back, way_back
from app.web.pages.rendering import render

router = APIRouter(include_in_schema=False)

_Next = Annotated[str, Query(alias="next")]
# The provider's errors that are about the person. The others are about the set-up.
_REFUSALS = ("access_denied", "login_required", "consent_required", "interaction_required")
_OUTAGES = ("server_error", "temporarily_unavailable")
log = structlog.get_logger()


@router.get("/sso")
async def begin_sign_on(caller: CallerDependency, back: _Next = "") -> Response:
    _refuse_if_not_set_up(caller)
    flow = flows.new_flow(way_back(back) or "")
    try:
        await _prepare_to_call(caller)
        from app.manage.sso.provider import sign_in_address

        address = await sign_in_address(caller.services.settings, _callback(caller), flow)
    except Problem as problem:
        return await _failure_page(caller, problem, flow.way_back)
    response = RedirectResponse(address, 302)
    flows.keep(caller, response, flow)
    return response


@router.get("/sso/callback")
async def return_from_provider(
    caller: CallerDependency, state: str = "", code: str = "", error: str = ""
) -> Response:
    _refuse_if_not_set_up(caller)
    if not (flow := flows.find(caller, state)):
        return await _failure_page(caller, Forbidden(faults.EXPIRED()), "")
    try:
        if error or not code:
            raise _refusal(error)
        response = await _sign_in(caller, flow, code)
    except Problem as problem:
        response = await _failure_page(caller, problem, flow.way_back)
    flows.forget(caller, response, flow)
    return response


@router.get("/sso/question")
async def question_page(caller: CallerDependency, back: _Next = "") -> Response:
    _refuse_if_not_set_up(caller)

    def read(connection: Connection, _: str | None) -> dict[str, Any]:
        question = questions.asked_of(connection, caller)
        owner_id = identities.player_of(connection, question.identity)
        return {"question": question, "owner": public_players(connection, [owner_id]).get(owner_id)}

    try:
        found = await caller.read_public(read)
    except NotFound as problem:
        return await _failure_page(caller, problem, back)
    return await render(caller, "pages/sso_question.html", way_back=way_back(back) or "/", **found)


async def _sign_in(caller: Caller, flow: Flow, code: str) -> Response:
    await _prepare_to_call(caller)
    from app.manage.sso.provider import identify

    identity = await identify(caller.services.settings, _callback(caller), flow, code)
    signed_in = await caller.services.db.write(
        lambda connection: signing_on.arrive(connection, caller, identity)
    )
    back = way_back(flow.way_back)
    if not signed_in:
        return RedirectResponse(leading_back("/sso/question", back), 303)
    response = RedirectResponse(back or "/", 303)
    await go_on_as(caller, signed_in, response)
    return response


async def _prepare_to_call(caller: Caller) -> None:
    caller.spend_by_address(Rate.SIGN_ONS)
    # A class behind one address must not wait in line for a slow provider.
    caller.release_slot()
    # In a thread, or the first sign-in would hold up every move while Authlib loads.
    await asyncio.to_thread(import_module, "app.manage.sso.provider")


def _refusal(error: str) -> Problem:
    log.warning("single sign-on failed", cause="the provider's error", detail=error[:60])
    if error in _OUTAGES:
        return Unavailable(faults.PROVIDER_AWAY(), retry_after=30)
    return Forbidden(faults.REFUSED() if error in _REFUSALS else faults.MISMATCH())


async def _failure_page(caller: Caller, problem: Problem, back: str) -> Response:
    root = caller.services.settings.root
    response = await render(
        caller,
        "pages/sso_failed.html",
        problem.status,
        problem=problem,
        again=leading_back(f"{root}/sso", way_back(back)),
        by_password=leading_back(f"{root}/account", way_back(back)),
    )
    response.headers.update(problem_headers(problem))
    return response


def _refuse_if_not_set_up(caller: Caller) -> None:
    if not caller.services.settings.oidc_issuer:
        raise NotFound(faults.NOT_SET_UP())


def _callback(caller: Caller) -> str:
    return f"{caller.origin}/sso/callback"
