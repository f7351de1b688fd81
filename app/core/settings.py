"""Settings, read from `SPIDER_*` environment variables. docs/operating.md describes each."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import category
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.core.db.backups import Backups
from app.core.db.urls import parse_url, sqlite_file
from app.core.http.public_url import PublicUrl

_LONGEST_SITE_NAME = 40


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('spider-daily', appauthor=False) / 'spider.db'}"


def _database_url(text: str) -> str:
    parse_url(text)
    return text


def _time_zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone name such as Europe/Helsinki") from None


def _networks(text: str) -> str:
    if text.strip().lower() == "none":
        return ""
    for network in filter(None, map(str.strip, text.split(","))):
        ipaddress.ip_network(network)
    return text


def _site_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= _LONGEST_SITE_NAME or any(category(each) in ("Cc", "Cs") for each in name):
        raise ValueError(f"must have 1 to {_LONGEST_SITE_NAME} printable characters")
    return name


def _public_url(text: object) -> PublicUrl | None:
    return PublicUrl.parse(str(text)) if text else None


def _origins(text: object) -> tuple[str, ...]:
    """Each as a browser writes it in `Origin`, since they are compared as text."""
    origins = []
    for given in filter(None, map(str.strip, str(text or "").split(","))):
        origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", given.lower().removesuffix("/"))
        if not re.fullmatch(r"\*|https?://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", origin):
            raise ValueError(
                f"{given!r} is not an origin such as https://bots.example: in ASCII, with no path"
            )
        origins.append(origin)
    return tuple(origins)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SPIDER_", env_ignore_empty=True, frozen=True)

    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default_factory=_default_database_url, repr=False
    )
    backup_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] | None = None
    timezone: Annotated[ZoneInfo, BeforeValidator(_time_zone)] = ZoneInfo("UTC")
    site_name: Annotated[str, AfterValidator(_site_name)] = "Spider Daily"
    public_url: Annotated[PublicUrl | None, NoDecode, PlainValidator(_public_url)] = None
    sign_up: Literal["open", "invite"] = "open"
    rate_limits: Literal["on", "off"] = "on"
    trusted_proxies: Annotated[str, AfterValidator(_networks)] = "127.0.0.1,::1"
    cors_origins: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_origins)] = ()
    days_ahead: int = Field(default=3, ge=0, le=30)
    par_seconds: float = Field(default=5, ge=0, le=60)
    house_players: Literal["on", "off"] = "on"
    graded_deals: int = Field(default=5, ge=0, le=1000)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @property
    def root(self) -> str:
        """The path that the site is served under, or nothing."""
        return self.public_url.root if self.public_url else ""

    @property
    def backups(self) -> Backups | None:
        """None on PostgreSQL."""
        file = sqlite_file(parse_url(self.database_url))
        return Backups(file, self.backup_dir) if file else None
