"""The settings of single sign-on and announcements, and what a start does with them and without."""

import click
import httpx
import pytest
from sqlalchemy import select

from app.cli.setup import load_settings
from app.core.db.tables import jobs
from app.core.jobs.kinds import JobKind
from tests.support.receivers import Receiver
from tests.support.servers import NO_CERTIFICATES, ServerProcess, command_after, eventually, free_port

CLIENT = {"SPIDER_OIDC_CLIENT_ID": "spider", "SPIDER_OIDC_CLIENT_SECRET": "hush"}
# Python tells of each import and each connection. uvloop's connections pass it by, but they need one of the clients.
WATCHED = command_after(
    "import sys",
    "sys.addaudithook(lambda event, facts: event in ('import', 'socket.connect')"
    " and sys.stderr.write(f'{event} {facts[0]}\\n'))",
)


@pytest.fixture
def settings_from(monkeypatch):
    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return load


@pytest.mark.parametrize(
    "issuer",
    ["https://id.example/realms/a", "https://id.example/", "http://localhost:9000", "http://[::1]:9000"],
)
def test_an_issuer_is_https_or_on_this_machine(settings_from, issuer):
    assert settings_from(SPIDER_OIDC_ISSUER=issuer, **CLIENT).oidc_issuer == issuer


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        *(
            ({"SPIDER_OIDC_ISSUER": issuer, **CLIENT}, "SPIDER_OIDC_ISSUER: must look like")
            for issuer in (
                "id.example",
                "http://id.example",
                "http://127.0.0.1.example",
                "http://localhost@a.example",
            )
        ),
        (CLIENT, "single sign-on also needs SPIDER_OIDC_ISSUER"),
        ({"SPIDER_NOTIFY_URLS": "json://a hush"}, "SPIDER_NOTIFY_URLS: address 2 must"),
        ({"SPIDER_NOTIFY_URLS": "json://a/hush,json://b"}, "only spaces between addresses"),
        ({"SPIDER_NOTIFY_LANGUAGE": "sv"}, "must be one of en, fi, nb"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_quoted(settings_from, variables, message):
    with pytest.raises(click.ClickException, match=message) as refusal:
        settings_from(**variables)
    assert "hush" not in refusal.value.message


def libraries_and_connections(server):
    lines = set(server.log.read_text().splitlines())
    loaded = {name for name in ("apprise", "authlib", "httpx2", "requests") if f"import {name}" in lines}
    return loaded, any(line.startswith("socket.connect") for line in lines)


def has_looked_for_channels(server):
    """The job that does so is added with the other recurring ones, and ends if it finds none."""
    with server.database() as connection:
        kinds = set(connection.scalars(select(jobs.c.kind)))
    return JobKind.PLAN_DAILIES.label in kinds and JobKind.PLAN_ANNOUNCEMENTS.label not in kinds


@pytest.mark.slow
def test_without_the_settings_neither_library_is_loaded_and_nobody_is_called(tmp_path):
    with ServerProcess(tmp_path, command=WATCHED) as server:
        for page, status in (("/account", 200), ("/sso", 404), ("/sso/callback", 404)):
            assert httpx.get(server.url + page, timeout=60, verify=NO_CERTIFICATES).status_code == status
        eventually(lambda: has_looked_for_channels(server))
        server.stop()
    assert libraries_and_connections(server) == (set(), False)


@pytest.mark.slow
def test_neither_a_dead_provider_nor_a_silent_chat_holds_up_a_start_or_a_stop(tmp_path):
    with Receiver() as receiver:
        receiver.may_answer.clear()
        settings = {
            "SPIDER_OIDC_ISSUER": f"http://127.0.0.1:{free_port()}",
            "SPIDER_NOTIFY_URLS": receiver.address("hush") + "?rto=600",
            "SPIDER_LOG_LEVEL": "debug",
        }
        with ServerProcess(tmp_path, command=WATCHED, **settings, **CLIENT) as server:
            assert httpx.get(f"{server.url}/sso", timeout=60, verify=NO_CERTIFICATES).status_code == 503
            eventually(lambda: receiver.posts)
            server.stop()
    assert libraries_and_connections(server) == ({"apprise", "authlib", "httpx2", "requests"}, True)
    assert "hush" not in server.log.read_text()
