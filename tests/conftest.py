import os
from datetime import date, timedelta

import pytest
from hypothesis import settings
from sqlalchemy import delete

from app.core.clock import DAY
from app.core.db.tables import enrolments, puzzle_ratings
from app.core.throttling.rates import RateLimiter
from app.play.games.finishing import LUCK_DELAY
from app.play.puzzles.daily import puzzle_of
from app.web.monitoring.logs import configure_logging
from tests.support.chance import SeededSecrets
from tests.support.postgres import Cluster, find_programs
from tests.support.servers import ServerProcess
from tests.support.sites import Site
from tests.support.visitors import CHEAP_HASHER, Visitor

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
configure_logging("warning")


def pytest_generate_tests(metafunc):
    if "database_kind" in metafunc.fixturenames:
        once = metafunc.definition.get_closest_marker("any_database")
        metafunc.parametrize("database_kind", ["sqlite"] if once else ["sqlite", "postgresql"])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        chosen = item.callspec.params if hasattr(item, "callspec") else {}
        if chosen.get("database_kind") == "postgresql" or {"postgres", "postgres_programs"} & set(
            item.fixturenames
        ):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI installs everything, so a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def names_and_shuffles_repeat(request, monkeypatch):
    """In this process, a test draws the same ones in every run. Ids and tokens stay random."""
    for module in "app.play.players.names", "spider_daily.rules.seeds", "tests.support.visitors":
        monkeypatch.setattr(f"{module}.secrets", SeededSecrets(f"{module} {request.node.nodeid}"))


@pytest.fixture
def daily_puzzles_repeat(monkeypatch):
    """Every week has the same ones, since a shared site's date depends on the tests that ran before."""
    monday = date(2030, 1, 7)
    monkeypatch.setattr(
        "app.play.puzzles.daily.puzzle_of", lambda day: puzzle_of(monday + timedelta(day.weekday()))
    )


def _delay_luck(patch, delay):
    for module in "app.play.games.finishing", "app.manage.accounts.merging":
        patch.setattr(f"{module}.LUCK_DELAY", delay)


@pytest.fixture(scope="session", autouse=True)
def luck_is_put_off():
    """Otherwise a job would change `luck` and `marked` at some moment after any step of a site's clock."""
    with pytest.MonkeyPatch.context() as patch:
        _delay_luck(patch, 1000 * 365 * DAY)
        yield


@pytest.fixture
def luck_is_worked_out(monkeypatch):
    _delay_luck(monkeypatch, LUCK_DELAY)


@pytest.fixture(scope="session", autouse=True)
def nobody_is_compared_with_the_expert():
    """Tests win with the solver's lines, so their players are suspects, and comparing takes seconds a game."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.manage.suspects.jobs.SUSPECT_FROM", float("inf"))
        yield


@pytest.fixture(scope="session", autouse=True)
def passwords_are_hashed_cheaply():
    """In this process only. A test of a real server holds the real cost."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.manage.accounts.hashing._ARGON2", CHEAP_HASHER)
        yield


@pytest.fixture(scope="session")
def postgres_programs():
    return find_programs() or pytest.skip(
        "These need PostgreSQL's server programs: `apt install postgresql`."
    )


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    with Cluster(postgres_programs) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    def make(kind):
        if kind == "postgresql":
            return request.getfixturevalue("postgres").new_database()
        return f"sqlite:///{tmp_path_factory.mktemp('sqlite')}/spider.db"

    return make


@pytest.fixture
def database_url(new_database, database_kind):
    """An empty database of each kind."""
    return new_database(database_kind)


@pytest.fixture(scope="session")
def shared_site(new_database):
    """One running site for each kind of database, started when first asked for."""
    sites = {}

    def site_on(kind):
        if kind not in sites:
            sites[kind] = Site(new_database(kind), solver=True, backups=False).__enter__()
        sites[kind].fresh_month()
        # These outlast a month: earlier tests' people would be offered as similar names, and ratings would drift.
        with sites[kind].database(writing=True) as connection:
            for table in enrolments, puzzle_ratings:
                connection.execute(delete(table))
        return sites[kind]

    yield site_on
    for site in sites.values():
        site.__exit__()


@pytest.fixture
def site(shared_site, database_kind):
    """A server on each database, at noon on a Monday with new dailies, in a month of its own."""
    return shared_site(database_kind)


@pytest.fixture
def rates_on(site, monkeypatch):
    """The site's rates are on, and nothing has been counted yet."""
    for name, value in vars(RateLimiter(enabled=True)).items():
        monkeypatch.setattr(site.app.state.services.rates, name, value)


@pytest.fixture
def own_site(new_database):
    """Always on the same date, with no other test's data and no engine."""
    site = Site(new_database("sqlite"), backups=False)
    site.fresh_month()
    with site:
        yield site


@pytest.fixture
def new_player(site):
    return lambda **body: Visitor(site).register(**body)


@pytest.fixture
def me(new_player):
    return new_player()


@pytest.fixture
def operator(new_player):
    return new_player().as_operator()


@pytest.fixture
def nobody(site):
    return Visitor(site)


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """A real process on SQLite, shared by every test that leaves it running."""
    with ServerProcess(tmp_path_factory.mktemp("live")) as server:
        yield server
