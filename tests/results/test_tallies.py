import random

from app.db.engine import open_engine, transaction
from app.db.migrate import migrate
from app.db.urls import parse_url
from app.results.merit import board_tally, merit_of
from app.results.tallies import adjust
from app.rules.history import MAX_ACTIONS

SEVEN_DAYS_MS = 7 * 24 * 3600 * 1000


def results(chance, count):
    choices = ([0, 1, 8], [0, 1, 44], [0, 1, 150, MAX_ACTIONS], [0, 1023, 1024, 5000, SEVEN_DAYS_MS])
    return [tuple(map(chance.choice, choices)) for _ in range(count)]


def test_merit_sorts_by_more_runs_then_fewer_hidden_cards_fewer_moves_and_less_time():
    found = results(random.Random(1), 500)
    assert sorted(found, key=lambda each: merit_of(*each)) == sorted(
        found, key=lambda each: (-each[0], *each[1:])
    )


def test_tallies_agree_with_counting_as_entries_come_and_go(database_url):
    migrate(url := parse_url(database_url))
    tally = board_tally("contest", "human", without_undo=False)
    merits = [merit_of(*each) for each in results(random.Random(2), 300)]
    with transaction(engine := open_engine(url), writing=True) as connection:
        adjust(connection, [(tally, merit, 1) for merit in merits])
        adjust(connection, [(tally, merit, -1) for merit in merits[200:]])
        assert tally.total(connection) == 200
        for merit in set(merits):
            assert tally.ahead_of(connection, merit) == sum(
                other < tally.cell_start(merit) for other in merits[:200]
            )
    engine.dispose()
