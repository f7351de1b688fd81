import random

from app.core.db.connections import open_engine, transaction
from app.core.db.migrate import migrate
from app.core.db.urls import parse_url
from app.play.results.sort_keys import leaderboard_tally, sort_key_of
from app.play.results.tallies import adjust
from spider_daily.rules.history import MAX_ACTIONS

SEVEN_DAYS_MS = 7 * 24 * 3600 * 1000


def results(chance, count):
    choices = ([0, 1, 8], [0, 1, 44], [0, 1, 150, MAX_ACTIONS], [0, 1023, 1024, 5000, SEVEN_DAYS_MS])
    return [tuple(map(chance.choice, choices)) for _ in range(count)]


def test_the_sort_key_sorts_by_more_runs_then_fewer_hidden_cards_fewer_moves_and_less_time():
    found = results(random.Random(1), 500)
    assert sorted(found, key=lambda each: sort_key_of(*each)) == sorted(
        found, key=lambda each: (-each[0], *each[1:])
    )


def test_tallies_agree_with_counting_as_entries_come_and_go(database_url):
    migrate(url := parse_url(database_url))
    tally = leaderboard_tally("contest", "human", without_undo=False)
    sort_keys = [sort_key_of(*each) for each in results(random.Random(2), 300)]
    with transaction(engine := open_engine(url), writing=True) as connection:
        adjust(connection, [(tally, sort_key, 1) for sort_key in sort_keys])
        adjust(connection, [(tally, sort_key, -1) for sort_key in sort_keys[200:]])
        assert tally.total(connection) == 200
        for sort_key in set(sort_keys):
            assert tally.ahead_of(connection, sort_key) == sum(
                other < tally.cell_start(sort_key) for other in sort_keys[:200]
            )
    engine.dispose()
