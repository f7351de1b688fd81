"""House results that a test chooses, so that it need not wait for the engine."""

from app.competition.contests.house import store_house_games


def set_house(site, contest_id, *results):
    """The runs, face-down cards and moves of levels 1, 2 and 3."""
    rows = [
        {
            "contest_id": contest_id,
            "level": level,
            "runs": runs,
            "hidden": hidden,
            "moves": moves,
            "actions": "",
        }
        for level, (runs, hidden, moves) in enumerate(results, 1)
    ]
    with site.database(writing=True) as connection:
        store_house_games(connection, rows)
