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
from app.core.db.connections import is_safe_for_several_writers
from tests.support.servers import ServerProcess, command_after, free_port


def failure(tmp_path, *arguments, **settings):
    settings = {"SPIDER_DATABASE_URL": f"sqlite:///{tmp_path}/spider.db", **settings}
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


@pytest.mark.parametrize(
    ("version", "safe"),
    {"3.40.1": False, "3.44.5": False, "3.44.6": True, "3.45.9": False, "3.50.6": False, "3.50.7": True,
     "3.51.2": False, "3.51.3": True, "3.52.0": True}.items(),
)  # fmt: skip
def test_the_releases_of_sqlite_that_can_corrupt_a_log_are_known(version, safe):
    assert is_safe_for_several_writers(tuple(map(int, version.split(".")))) is safe


@pytest.mark.slow
@pytest.mark.parametrize(("version", "warned"), [((3, 40, 1), True), ((3, 51, 3), False)])
def test_a_server_on_such_a_release_says_so(tmp_path, version, warned):
    command = command_after("import sqlite3", f"sqlite3.sqlite_version_info = {version}")
    with ServerProcess(tmp_path, command=command) as server:
        assert ("corrupt a database" in server.log.read_text()) is warned


def test_libraries_whose_private_parts_we_use_are_held_to_the_tested_minor_version():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if requirement.name in ("fastapi", "httptools", "numba", "uvicorn"):
            major, minor, *_ = Version(installed_version(requirement.name)).release
            assert f"{major}.{minor + 1}" not in requirement.specifier, requirement
