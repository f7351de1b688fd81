"""Static files, at addresses that change with their content and can therefore be cached for good."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

import rjsmin

from app.core.paths import STATIC

# Not `mimetypes`: it believes the operating system, and some call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
_STYLE_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)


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


def is_asset(name: str) -> bool:
    return name in _assets().files


def ready_made(name: str, *, compressed: bool) -> tuple[dict[str, str], bytes]:
    """A file as it is sent, with the headers that describe it."""
    path = _assets().files[name]
    headers, content = {"content-type": _MEDIA_TYPES[path.suffix]}, path.read_bytes()
    if path.suffix == ".css":
        content = _with_imports(content, path.parent)
    if not compressed or path.suffix == ".png":
        return headers, content
    if path.is_relative_to(STATIC / "js"):
        # Types, comments and indentation are nearly a third of the board's compressed scripts.
        content = rjsmin.jsmin(content)
    return headers | {"content-encoding": "gzip"}, gzip.compress(content, mtime=0)


def _with_imports(stylesheet: bytes, folder: Path) -> bytes:
    """Puts each `@import "FILE";` in place, which saves a browser the requests. Such a file may hold no `url()`."""
    return _STYLE_IMPORT.sub(lambda found: (folder / found[1].decode()).read_bytes(), stylesheet)
