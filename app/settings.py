"""Settings, read from `SPIDER_*` environment variables. docs/operating.md describes each."""

import ipaddress
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.db.urls import parse_url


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
    for network in filter(None, map(str.strip, text.split(","))):
        ipaddress.ip_network(network)
    return text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SPIDER_", env_ignore_empty=True, frozen=True)

    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default_factory=_default_database_url, repr=False
    )
    timezone: Annotated[ZoneInfo, BeforeValidator(_time_zone)] = ZoneInfo("UTC")
    rate_limits: Literal["on", "off"] = "on"
    trusted_proxies: Annotated[str, AfterValidator(_networks)] = ""
    days_ahead: int = Field(default=3, ge=0, le=30)
    par_seconds: float = Field(default=5, ge=0, le=60)
    house_players: Literal["on", "off"] = "on"
    graded_deals: int = Field(default=5, ge=0, le=1000)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
