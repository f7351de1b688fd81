import os

import pytest
from hypothesis import settings

from tests.support.servers import ServerProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """A real process on SQLite, shared by every test that leaves it running."""
    with ServerProcess(tmp_path_factory.mktemp("live")) as server:
        yield server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI installs everything, so a skip is a failure: {report.longrepr}"
    return report
