"""Database addresses as people write them."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {
    "sqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "postgresql+psycopg": "postgresql+psycopg",
}


def parse_url(text: str) -> URL:
    """Raises a `ValueError` that does not repeat the address, which may hold a password."""
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.drivername])
    except (ArgumentError, KeyError, ValueError):
        raise ValueError("must look like sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME") from None
    if url.drivername != "sqlite":
        return url
    if url.host or not url.database or url.database == ":memory:":
        raise ValueError("must name a file, as in sqlite:///spider.db or sqlite:////srv/spider.db")
    return url.set(database=str(Path(url.database).expanduser().absolute()))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None
