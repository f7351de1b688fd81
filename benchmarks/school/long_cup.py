"""Results for a long tournament, written in bulk. Playing so many games would take many minutes."""

import random

from sqlalchemy import delete, insert, select

from app.core.db.connections import open_engine, transaction
from app.core.db.tables import games, jobs, players, results
from app.core.db.urls import parse_url
from app.core.ids import new_id
from app.play.results.tournament_standings import add_up_again


def fill(database_url: str, rounds: list[str]) -> int:
    """Gives every player a result in every round, each a copy of a real one. Returns how many players there are."""
    engine = open_engine(parse_url(database_url))
    with transaction(engine, writing=True) as connection:
        result = connection.execute(select(results).limit(1)).one()._asdict()
        game = connection.execute(select(games).where(games.c.id == result["game_id"])).one()._asdict()
        del game["serial"]
        everyone = connection.scalars(select(players.c.id)).all()
        for contest_id in rounds:
            entries = {new_id(): {"player_id": each, "contest_id": contest_id} for each in everyone}
            connection.execute(
                insert(games),
                [
                    game | its | {"id": game_id, "entrant_id": its["player_id"]}
                    for game_id, its in entries.items()
                ],
            )
            connection.execute(
                insert(results),
                [
                    result | its | {"game_id": game_id, "points": random.randrange(220)}
                    for game_id, its in entries.items()
                ],
            )
        # The reports that the event has left would otherwise take a core.
        connection.execute(delete(jobs))
        add_up_again(connection, rounds, everyone)
    engine.dispose()
    return len(everyone)
