"""One entry a player and contest, opened challenges, points for turned cards, and standings without undo."""

import time
from datetime import date

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_POINTS_CEILING, _MOST_WINS, _WINS_UNIT = (1 << 30) - 1, (1 << 15) - 1, 1 << 42

# Of a player's ranked games in one contest, the earliest begun has been shown as theirs. Now an untouched one yields.
_ORDER = "({0}.moves = 0 AND coalesce({0}.outcome, '') != 'resigned', {0}.started_at, {0}.serial)"
_SET_ASIDE = f"""
    UPDATE games SET set_aside = true
    WHERE entrant_id IS NOT NULL AND player_id IN (SELECT merged_into FROM players) AND EXISTS (
        SELECT 1 FROM games AS other
        WHERE other.player_id = games.player_id AND other.contest_id = games.contest_id
            AND other.entrant_id IS NOT NULL AND {_ORDER.format("other")} < {_ORDER.format("games")}
    )
"""
_UNOPENED = """
    UPDATE contests SET card_points = 1
    WHERE opens_at > :now AND NOT EXISTS (
        SELECT 1 FROM games WHERE games.contest_id = contests.id AND games.entrant_id IS NOT NULL
    )
"""
_STANDINGS = f"""
    INSERT INTO standings (player_id, leaderboard, sort_key, tie_key, dailies, wins)
    SELECT player_id, period || '/' || mode || '/' || kind || '{{suffix}}', {_POINTS_CEILING} - SUM(points),
        ({_MOST_WINS} - SUM(runs / 8)) * {_WINS_UNIT} + SUM(elapsed_ms), COUNT(*), SUM(runs / 8)
    FROM results JOIN periods_of_days USING (day)
    WHERE listed AND {{which}}
    GROUP BY player_id, period, mode, kind
"""
_TALLIES = """
    INSERT INTO tallies (leaderboard, shift, prefix, entries)
    SELECT leaderboard, {shift}, sort_key >> {shift}, COUNT(*) FROM standings
    WHERE substr(leaderboard, length(leaderboard) - 7) = '/no-undo'
    GROUP BY leaderboard, sort_key >> {shift}
"""


def upgrade() -> None:
    op.add_column("games", sa.Column("guest_id", sa.Text))
    op.add_column("games", sa.Column("set_aside", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE games SET guest_id = entrant_id WHERE entrant_id != player_id")
    op.execute(_SET_ASIDE)
    op.execute(
        "INSERT INTO jobs (kind, key, due_at, attempts) "
        "SELECT DISTINCT 'old_guests', merged_into, 0, 0 FROM players WHERE merged_into IS NOT NULL"
    )

    op.add_column("contests", sa.Column("card_points", sa.SmallInteger, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("card_points", sa.SmallInteger))
    op.execute(sa.text(_UNOPENED).bindparams(sa.bindparam("now", time.time_ns() // 1_000_000, sa.BigInteger)))

    op.create_table(
        "visits",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("contest_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "contest_id", name="pk_visits"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_visits_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["contest_id"], ["contests.id"], name="fk_visits_contest_id"),
    )
    _add_the_standings_up_again()


def _add_the_standings_up_again() -> None:
    """From the results, which is where their points came from."""
    op.drop_table("standings")
    op.create_table(
        "standings",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("leaderboard", sa.Text, nullable=False),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        sa.Column("tie_key", sa.BigInteger, nullable=False),
        sa.Column("dailies", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "leaderboard", name="pk_standings"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_standings_player_id"),
        sqlite_with_rowid=False,
    )
    periods = op.create_table(
        "periods_of_days", sa.Column("day", sa.Text, index=True), sa.Column("period", sa.Text)
    )
    rows = []
    for day in op.get_bind().scalars(sa.text("SELECT DISTINCT day FROM contests WHERE day IS NOT NULL")):
        year, week, _ = date.fromisoformat(day).isocalendar()
        rows += [{"day": day, "period": period} for period in (f"{year}-W{week:02}", day[:7], "all")]
    op.bulk_insert(periods, rows)
    op.execute(_STANDINGS.format(suffix="", which="true"))
    op.execute(_STANDINGS.format(suffix="/no-undo", which="without_undo"))
    op.drop_table("periods_of_days")
    op.create_index("ix_standings_board", "standings", ["leaderboard", "sort_key", "tie_key", "player_id"])
    for shift in (8, 0):
        op.execute(_TALLIES.format(shift=shift))
