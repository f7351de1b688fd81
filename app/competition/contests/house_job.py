"""Having the house players play a contest. No contest waits for this."""

from functools import partial

from sqlalchemy import Connection

from app.competition.contests.house import house_results, house_row, store_house_games
from app.competition.contests.service import stored_contest
from app.core.db.pubsub import publish
from app.core.services import Services
from app.play.players.house_names import HOUSE_NAMES
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for


async def play_house_games(services: Services, contest_id: str) -> None:
    """A job. They always play alike, so a second run would store the same games."""
    db = services.db
    played = await db.read(partial(house_results, contest_ids=[contest_id]))
    if played or services.settings.house_players == "off":
        return
    contest = await db.read(partial(stored_contest, contest_id=contest_id))
    layout, rows = layout_for(contest.seed, contest.mode.suits), []
    for level in HOUSE_NAMES:
        actions = await services.engine.play_house(contest.mode, layout, level)
        rows.append(house_row(contest_id, level, Record(contest.mode, layout, actions)))

    def store(connection: Connection) -> None:
        # A contest that opened too early may have been given other cards meanwhile.
        if stored_contest(connection, contest_id).seed == contest.seed:
            store_house_games(connection, rows)
            publish(connection, contest_id)

    await db.write(store)
