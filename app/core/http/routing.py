from fastapi import APIRouter
from fastapi.routing import APIRoute

PREFIX = "/api/v1"


def api_router(tag: str, prefix: str = PREFIX, route_class: type[APIRoute] = APIRoute) -> APIRouter:
    """A route's function name is its operation id, which generated clients use: keep it stable."""
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=route_class,
        generate_unique_id_function=lambda route: route.name,
    )
