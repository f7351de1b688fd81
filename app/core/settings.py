"""Settings, read from `SPIDER_*` environment variables. docs/operating.md describes each."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Literal, Self
from unicodedata import category
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.core.db.backups import Backups
from app.core.db.urls import parse_url, sqlite_file
from app.core.http.public_url import PublicUrl
from app.core.http.secure_urls import is_secure_url
from app.core.i18n.languages import CATALOGUE

_LONGEST_SITE_NAME = 40
_MOST_NOTIFY_URLS = 20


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


def _issuer(text: str) -> str:
    """Providers show the address of their discovery document as often as the issuer, so both are taken."""
    issuer = text.strip().removesuffix("/.well-known/openid-configuration")
    if not is_secure_url(issuer) or re.search(r"[\s?#]", issuer):
        raise ValueError("must look like https://id.example/realm; plain HTTP is for this machine only")
    return issuer


def _notify_urls(text: object) -> tuple[str, ...]:
    """An address is a secret, so a fault names it by its place."""
    addresses = str(text or "").split()
    if len(addresses) > _MOST_NOTIFY_URLS:
        raise ValueError(f"may have at most {_MOST_NOTIFY_URLS} addresses")
    for number, address in enumerate(addresses, 1):
        if not re.match(r"\w+://", address) or re.search(r",\w+://", address) or address.endswith(","):
            raise ValueError(
                f"address {number} must look like service://…, with only spaces between addresses"
            )
    return tuple(dict.fromkeys(addresses))


def _language(tag: str) -> str:
    offered = ["en", *sorted(file.stem for file in CATALOGUE.glob("*.po"))]
    if tag not in offered:
        raise ValueError(f"must be one of {', '.join(offered)}")
    return tag


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SPIDER_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default_factory=_default_database_url, repr=False
    )
    backup_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] | None = None
    timezone: Annotated[ZoneInfo, BeforeValidator(_time_zone)] = ZoneInfo("UTC")
    site_name: Annotated[str, AfterValidator(_site_name)] = "Spider Daily"
    public_url: Annotated[PublicUrl | None, NoDecode, PlainValidator(_public_url)] = None
    sign_up: Literal["open", "invite"] = "open"
    oidc_issuer: Annotated[str, AfterValidator(_issuer)] | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = Field(default=None, repr=False)
    notify_urls: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_notify_urls)] = Field((), repr=False)
    notify_language: Annotated[str, AfterValidator(_language)] = "en"
    notify_hour: int = Field(default=8, ge=0, le=23)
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

    @model_validator(mode="after")
    def _sign_on_is_whole(self) -> Self:
        names = ("oidc_issuer", "oidc_client_id", "oidc_client_secret")
        missing = [f"SPIDER_{name.upper()}" for name in names if not getattr(self, name)]
        if 0 < len(missing) < len(names):
            raise ValueError(f"single sign-on also needs {' and '.join(missing)}")
        return self

    @property
    def is_for_the_providers_people(self) -> bool:
        """A site by invitation that has single sign-on. Each person has one player there."""
        return self.sign_up == "invite" and bool(self.oidc_issuer)

    @property
    def root(self) -> str:
        """The path that the site is served under, or nothing."""
        return self.public_url.root if self.public_url else ""

    @property
    def backups(self) -> Backups | None:
        """None on PostgreSQL."""
        file = sqlite_file(parse_url(self.database_url))
        return Backups(file, self.backup_dir) if file else None
