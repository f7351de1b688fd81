"""The address, the token, and the requests that all the client's methods are made of."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, suppress
from time import sleep
from typing import TYPE_CHECKING, Any, Self, TypeVar
from urllib.parse import quote

from pydantic import BaseModel

from spider_daily.client.transport import respond, send

if TYPE_CHECKING:
    import httpx

_PAGE_SIZE = 100
_RECONNECT_SECONDS = 1
_Event = TypeVar("_Event", bound=BaseModel)


class Connection:
    def __init__(self, url: str, token: str | None = None, *, patience: float = 90) -> None:
        import httpx

        self.token = token
        self.patience = patience
        self._http = httpx.Client(base_url=f"{url.rstrip('/')}/api/v1", timeout=60)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def request(
        self,
        method: str,
        path: str,
        body: Mapping[str, Any] | bytes | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        repeatable: bool = False,
    ) -> Any:
        """Any route under `/api/v1`. `repeatable` says that a write does no harm if it arrives twice."""
        request = self._build(method, path, body, query)
        return send(self._http, request, repeatable=repeatable or method == "GET", patience=self.patience)

    def _build(
        self, method: str, path: str, body: Mapping[str, Any] | bytes | None, query: Mapping[str, Any] | None
    ) -> "httpx.Request":
        return self._http.build_request(
            method,
            path,
            content=body if isinstance(body, bytes) else None,
            json=_given(body) if isinstance(body, Mapping) else None,
            params=_given(query or {}),
            headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
        )

    def _pages(self, path: str, field: str, query: Mapping[str, Any]) -> Iterator[Any]:
        cursor = None
        while True:
            page = self.request("GET", path, query={**query, "limit": _PAGE_SIZE, "cursor": cursor})
            yield from page[field]
            if not (cursor := page["next"]):
                return

    def _frames(self, path: str, query: Mapping[str, Any]) -> Iterator[Any]:
        start = 0
        while start is not None:
            page = self.request("GET", path, query={**query, "start": start})
            yield from page["frames"]
            start = page["next"]

    def _events(
        self, path: str, kind: str, models: Mapping[str, type[_Event]]
    ) -> Generator[_Event, None, None]:
        """Connects again when the stream breaks, and leaves out what the server then repeats."""
        import httpx
        from httpx_sse import EventSource

        latest: dict[str, str] = {}
        while True:
            request = self._build("GET", path, None, {"kind": kind})
            response = respond(self._http, request, repeatable=True, patience=self.patience, stream=True)
            with closing(response), suppress(httpx.NetworkError, httpx.TimeoutException, httpx.ProtocolError):
                for event in EventSource(response).iter_sse():
                    if event.event in models and latest.get(event.event) != event.data:
                        latest[event.event] = event.data
                        yield models[event.event].model_validate_json(event.data)
            sleep(_RECONNECT_SECONDS)


def segment(identifier: str) -> str:
    return quote(identifier, safe="")


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
