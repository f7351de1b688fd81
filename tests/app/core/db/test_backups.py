"""The backups that are made without being asked for."""

import shutil
from datetime import date

import pytest

from app.core.clock import DAY, HOUR
from app.core.db.backups import Backups
from app.core.db.sqlite_files import SPARE_BYTES, CopyFailed
from app.web.monitoring.site_metrics import SiteMetrics
from tests.app.core.db.releases import dump
from tests.support.sites import Site, moment
from tests.support.visitors import Visitor

FIRST_DAY = moment("2030-01-01T12:00Z")


@pytest.fixture
def backups(tmp_path):
    return Site(f"sqlite:///{tmp_path}/spider.db").settings.backups


def kept(backups):
    return [(each.occasion, each.made_at.day) for each in reversed(backups.existing())]


def test_a_site_backs_itself_up_once_a_day_for_its_owner_alone_and_says_so(tmp_path):
    site = Site(f"sqlite:///{tmp_path}/spider.db", backup_dir=tmp_path / "elsewhere")
    site.go_to(date(2030, 1, 1))
    with site:
        operator = Visitor(site).register(name="Ada").as_operator()
        for hours in (0, 2, 24):
            site.now += hours * HOUR
            site.wait_for_database_jobs()
        console, privacy = (operator.fetch("GET", page).text for page in ("/admin/server", "/privacy"))
    older, newer = sorted((tmp_path / "elsewhere").iterdir())
    assert [file.stat().st_mode & 0o777 for file in (older.parent, older, newer)] == [0o700, 0o600, 0o600]
    assert (newer.suffix, "'Ada'" in "".join(dump(newer))) == (".db", True)
    assert (console.count("Daily backup"), str(newer.parent) in console) == (2, True)
    assert "until 7 newer daily ones have been made" in privacy
    metrics = {
        each.name: each.samples[0].value for each in SiteMetrics(site.settings, lambda: site.now).collect()
    }
    assert (metrics["spider_backups"], metrics["spider_last_backup_timestamp_seconds"]) == (
        2,
        site.now / 1000,
    )


def test_a_backup_that_fails_shows_in_the_console_and_is_made_once_there_is_room(tmp_path, monkeypatch):
    monkeypatch.setattr("app.core.db.sqlite_files.SPARE_BYTES", 1 << 60)
    with Site(f"sqlite:///{tmp_path}/spider.db") as site:
        operator = Visitor(site).register().as_operator()
        site.wait_for_database_jobs()
        assert "is too full: a copy needs" in operator.fetch("GET", "/admin/server").text
        assert list((tmp_path / "backups").iterdir()) == []
        monkeypatch.undo()
        site.now += HOUR
        site.wait_for_database_jobs()
        console = operator.fetch("GET", "/admin/server").text
    assert ("too full" in console, "Daily backup" in console) == (False, True)


def test_seven_daily_ones_stay_with_those_of_their_week_and_the_last_from_before_a_migration(backups):
    for day in range(10):
        backups.make("daily", FIRST_DAY + day * DAY)
        for occasion, days in (
            ("before-migration", (0, 1)),
            ("before-prune", (2, 3)),
            ("before-restore", (9,)),
        ):
            if day in days:
                backups.make(occasion, FIRST_DAY + day * DAY + HOUR)
    dailies = [("daily", day) for day in range(5, 11)]
    assert kept(backups) == [
        ("before-migration", 2),
        ("daily", 4),
        ("before-prune", 4),
        *dailies,
        ("before-restore", 10),
    ]


def test_two_in_one_second_are_both_kept_and_what_a_crash_left_is_cleared(backups):
    first = backups.make("before-restore", FIRST_DAY)
    first.with_name(f".{first.name}.partial").write_text("half a copy")
    second = backups.make("before-restore", FIRST_DAY)
    assert second != first
    assert sorted(backups.folder.iterdir()) == [first, second]


def test_no_file_goes_that_is_the_operators_own_or_another_sites(tmp_path, backups):
    shared = tmp_path / "shared"
    neighbour = Site(f"sqlite:///{tmp_path}/other/spider.db", backup_dir=shared).settings.backups
    theirs, ours = neighbour.make("daily", FIRST_DAY), Backups(backups.database, shared)
    (own := theirs.with_name("spider-2029-12-25.db")).touch()
    for day in range(9):
        ours.make("daily", FIRST_DAY + day * DAY)
    assert (theirs.exists(), own.exists(), len(ours.existing())) == (True, True, 7)


def test_one_from_a_wrong_clock_goes_first(backups):
    backups.make("daily", FIRST_DAY + 380 * DAY)
    for day in range(7):
        backups.make("daily", FIRST_DAY + day * DAY)
    assert kept(backups) == [("daily", day) for day in range(1, 8)]


def test_no_older_one_goes_for_a_copy_of_a_damaged_database(backups):
    for day in range(7):
        backups.make("daily", FIRST_DAY + day * DAY)
    files, data = sorted(backups.folder.iterdir()), backups.database.read_bytes()
    backups.database.write_bytes(data[:8192] + bytes(4096) + data[12288:])
    with pytest.raises(CopyFailed, match="is damaged"):
        backups.make("daily", FIRST_DAY + 7 * DAY)
    assert sorted(backups.folder.iterdir()) == files


def test_on_a_small_disk_fewer_are_kept_so_that_there_is_always_a_new_one(backups, monkeypatch):
    room, usage = SPARE_BYTES + 3.5 * backups.database.stat().st_size, shutil.disk_usage(backups.database)
    monkeypatch.setattr(
        "shutil.disk_usage",
        lambda _: usage._replace(free=room - sum(each.size for each in backups.existing())),
    )
    for day in range(9):
        backups.make("daily", FIRST_DAY + day * DAY)
    assert kept(backups) == [("daily", 8), ("daily", 9)]


def test_old_ones_make_room_when_something_else_has_filled_the_disk_unless_that_would_not_help(
    backups, monkeypatch
):
    for day in range(7):
        backups.make("daily", FIRST_DAY + day * DAY)
    size, usage = backups.database.stat().st_size, shutil.disk_usage(backups.database)

    def leave_room_for(copies):
        used = lambda: sum(each.size for each in backups.existing())  # noqa: E731
        monkeypatch.setattr(
            "shutil.disk_usage", lambda _: usage._replace(free=SPARE_BYTES + copies * size - used())
        )

    leave_room_for(1.5)
    with pytest.raises(CopyFailed, match="too full"):
        backups.make("daily", FIRST_DAY + 7 * DAY)
    assert len(kept(backups)) == 7
    leave_room_for(4.5)
    backups.make("daily", FIRST_DAY + 7 * DAY)
    assert kept(backups) == [("daily", day) for day in (6, 7, 8)]


def test_what_root_makes_belongs_to_the_owner_of_the_database(backups, monkeypatch):
    given = {}
    monkeypatch.setattr("os.geteuid", lambda: 0)
    monkeypatch.setattr("os.chown", lambda path, user, *_, **__: given.update({path: user}))
    file = backups.make("before-migration", FIRST_DAY)
    assert given == dict.fromkeys(
        [backups.database.with_name("spider.db.backup-lock"), backups.folder, file],
        backups.database.stat().st_uid,
    )
