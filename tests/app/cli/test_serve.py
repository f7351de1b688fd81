import re
import socket
import subprocess
import sys
import tomllib
from importlib.metadata import version as installed_version
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement
from packaging.version import Version

from app.cli import main
from app.core.settings import Settings
from tests.support.servers import free_port
from tests.support.sites import Site
from tests.support.visitors import Visitor

ROOT = Path(__file__).parents[3]


def failure(tmp_path, *arguments, **settings):
    settings = {
        "SPIDER_DATABASE_URL": f"sqlite:///{tmp_path}/spider.db",
        "SPIDER_LOG_LEVEL": "warning",
        **settings,
    }
    result = CliRunner().invoke(
        main, ["serve", "--port", str(free_port()), *arguments], env=settings, catch_exceptions=False
    )
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


def test_a_busy_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port}: Address already in use" in failure(tmp_path, "--port", str(port))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SPIDER_TIMEZONE", "Mars/Olympus"),
        ("SPIDER_TIMEZONE", "Europe"),
        ("SPIDER_RATE_LIMITS", "maybe"),
        ("SPIDER_DATABASE_URL", "mysql://u:hunter2@127.0.0.1/d"),
        ("SPIDER_TRUSTED_PROXIES", "*"),
        ("SPIDER_DAYS_AHEAD", "-1"),
        ("SPIDER_PAR_SECONDS", "nan"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    line = failure(tmp_path, **{name: value})
    assert line.startswith(f"Error: {name}: ")
    assert "hunter2" not in line


def test_a_database_that_cannot_be_used_gets_one_line_without_its_password(tmp_path):
    (tmp_path / "spider.db").write_text("This is no database, however long one looks at it." * 9)
    assert "file is not a database" in failure(tmp_path)
    line = failure(tmp_path, SPIDER_DATABASE_URL=f"postgres://u:hunter2@127.0.0.1:{free_port()}/d")
    assert ("Connection refused" in line, "hunter2" in line) == (True, False)


def test_a_web_worker_never_imports_numba():
    # As on a server, which does not have the extra `gym`.
    check = "import sys; sys.modules['gymnasium'] = None\n"
    check += "import app.cli.serve; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_sqlite_that_is_too_old_gets_one_plain_line_and_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    assert "has SQLite 3.34.1, and 3.35 or newer is needed" in failure(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_new_postgresql_database_that_cannot_hold_every_name_is_refused(tmp_path, postgres):
    assert "its encoding is LATIN1" in failure(tmp_path, SPIDER_DATABASE_URL=postgres.new_database("LATIN1"))


def test_a_postgresql_database_in_sql_ascii_works(postgres):
    with Site(postgres.new_database("SQL_ASCII")) as site:
        site.fresh_month()
        me = Visitor(site).register(name="Väinö 蜘蛛")
        me.win(site.daily())
        assert me.ranking(site.daily()) == ["Väinö 蜘蛛"]
        assert Visitor(site).code("POST", "/players", {"name": "VÄINÖ 蜘蛛"}) == "name_taken"


def test_compose_passes_every_setting_on():
    service = (ROOT / "compose.yaml").read_text()
    passed = re.findall(r"^ +(SPIDER_\w+): \$\{\1:-", service, re.MULTILINE)
    assert sorted(passed) == sorted(f"SPIDER_{name.upper()}" for name in Settings.model_fields)


def test_a_proxy_on_the_same_machine_is_believed_with_no_setting(live_server):
    answer = Visitor(live_server).send("POST", "/session/guest", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in answer.headers["set-cookie"].split("; ")


def test_libraries_whose_private_parts_we_use_are_held_to_the_tested_minor_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if requirement.name in ("fastapi", "httptools", "numba", "uvicorn"):
            major, minor, *_ = Version(installed_version(requirement.name)).release
            assert f"{major}.{minor + 1}" not in requirement.specifier, requirement
