from fastapi import APIRouter

PREFIX = "/api/v1"


def api_router(tag: str, prefix: str = PREFIX) -> APIRouter:
    """A route's function name is its operation id, which generated clients use: keep it stable."""
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        generate_unique_id_function=lambda route: route.name,
    )
