"""Turning errors into answers: problem details for programs, a page for people."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from app.core import errors, reasons
from app.core.http.problems import problem_headers, problem_response
from app.core.http.validation import invalid_request
from app.play.players.guesses import tell_guesser_apart
from app.web.pages.rendering import render_error
from spider_daily.rules.errors import Malformed, Refusal, in_field

_FOR_PROGRAMS = ("/api/", "/healthz", "/readyz", "/openapi.json", "/static/")


def handle_failures(app: FastAPI) -> None:
    for kind in (errors.Problem, Refusal, Malformed, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    problem = _as_problem(request, error)
    if isinstance(problem, Refusal) or request.url.path.startswith(_FOR_PROGRAMS):
        response = problem_response(problem, request.scope)
    else:
        response = await render_error(request, problem)
        response.headers.update(problem_headers(problem))
    if isinstance(problem, errors.MethodNotAllowed):
        response.headers["Allow"] = ", ".join(_methods_at(request))
    tell_guesser_apart(request, response)
    return response


def _as_problem(request: Request, error: Exception) -> errors.Problem | Refusal:
    match error:
        case errors.Problem() | Refusal():
            return error
        case RequestValidationError():
            return invalid_request(error)
        case HTTPException(status_code=404):
            for_programs = request.url.path.startswith(_FOR_PROGRAMS)
            return errors.NotFound(reasons.NO_SUCH_ROUTE() if for_programs else None)
        case HTTPException(status_code=405):
            return errors.MethodNotAllowed(reasons.WRONG_METHOD(choices=_methods_at(request)))
        case HTTPException(status_code=413):
            return errors.TooLarge()
        case Malformed():
            return errors.InvalidRequest(error.message)
    return errors.InvalidRequest(in_field("body", reasons.BODY_UNREADABLE()))


def _methods_at(request: Request) -> list[str]:
    """Starlette names only the methods of the first route that it finds at an address."""
    routes = iter_route_contexts(request.app.routes)
    here = [route for route in routes if route.path and compile_path(route.path)[0].match(request.url.path)]
    methods = {method for route in here for method in route.methods or ()}
    return sorted(methods | {"HEAD"} if "GET" in methods else methods)
