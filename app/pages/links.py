"""Links as pages write them."""

from starlette.datastructures import URL


def with_query(root: str, url: URL, /, **changes: object) -> str:
    """This page with some parameters changed, and those given as None removed. Paging starts over."""
    kept = url.remove_query_params(["cursor", *changes])
    changed = kept.include_query_params(
        **{name: value for name, value in changes.items() if value is not None}
    )
    return f"{root}{changed.path}?{changed.query}".removesuffix("?")
