"""Static files, at addresses that change with their content and can therefore be cached for good."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

import rjsmin
from fastapi import APIRouter, Request, Response

from app.core.errors import NotFound
from app.core.paths import STATIC

router = APIRouter(include_in_schema=False)

# Not `mimetypes`: it believes the operating system, and some call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")


@dataclass(frozen=True, slots=True)
class _Assets:
    files: dict[str, Path]
    digest: str
    """One for the whole folder, so that modules can import each other by relative address."""


@cache
def _assets() -> _Assets:
    files = {
        path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES
    }
    swagger = Path(str(resources.files("fastapi_swagger.resources")))
    files |= {f"swagger/{name}": swagger / name for name in _SWAGGER_FILES}
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return _Assets(files, digest.hexdigest()[:12])


def asset(name: str) -> str:
    assets = _assets()
    if name not in assets.files:
        raise LookupError(f"there is no static file {name}")
    return f"/static/{assets.digest}/{name}"


def assets_digest() -> str:
    return _assets().digest


def assets_under(folder: str) -> list[str]:
    return sorted(name for name in _assets().files if name.startswith(folder))


@cache
def _compressed(path: Path) -> bytes:
    content = path.read_bytes()
    if path.is_relative_to(STATIC / "js"):
        # Types, comments and indentation are nearly a third of the board's compressed scripts.
        content = rjsmin.jsmin(content)
    return gzip.compress(content, mtime=0)


@router.get("/static/{digest}/{name:path}")
def static_file(request: Request, digest: str, name: str) -> Response:
    assets = _assets()
    if not (path := assets.files.get(name)):
        raise NotFound
    # A page from before an upgrade gets today's file, but must not keep it under the old address.
    caching = "public, max-age=31536000, immutable" if digest == assets.digest else "no-cache"
    headers, media_type = {"Cache-Control": caching, "Vary": "Accept-Encoding"}, _MEDIA_TYPES[path.suffix]
    if path.suffix != ".png" and "gzip" in request.headers.get("accept-encoding", ""):
        return Response(
            _compressed(path), headers={**headers, "Content-Encoding": "gzip"}, media_type=media_type
        )
    return Response(path.read_bytes(), headers=headers, media_type=media_type)
