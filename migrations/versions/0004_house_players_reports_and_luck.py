"""House players' games, game reports, graded deals and luck, with jobs that work them out for what is there."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# Jobs run in the order of `due_at`, so the newest contests come first.
_HOUSE_JOBS = """
    INSERT INTO jobs (kind, key, due_at, attempts)
    SELECT CASE WHEN final_at > :now THEN kind || '_house' ELSE 'old_house' END, id, -final_at, 0 FROM contests
"""
_LUCK_JOBS = (
    "INSERT INTO jobs (kind, key, due_at, attempts) SELECT DISTINCT 'old_luck', player_id, 0, 0 FROM results"
)


def upgrade() -> None:
    op.add_column("players", sa.Column("evidence", sa.Double, nullable=False, server_default="0"))
    op.add_column("results", sa.Column("cleared", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("results", sa.Column("luck", sa.Double))
    op.add_column("results", sa.Column("agreement", sa.Double))
    op.create_table(
        "house_games",
        sa.Column("contest_id", sa.Text, nullable=False),
        sa.Column("level", sa.SmallInteger, nullable=False),
        sa.Column("runs", sa.SmallInteger, nullable=False),
        sa.Column("hidden", sa.SmallInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("actions", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("contest_id", "level", name="pk_house_games"),
        sa.ForeignKeyConstraint(["contest_id"], ["contests.id"], name="fk_house_games_contest_id"),
    )
    op.create_table(
        "reports",
        sa.Column("game_serial", sa.BigInteger, nullable=False),
        sa.Column("accuracy", sa.Double),
        sa.Column("report", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_serial", name="pk_reports"),
        sa.ForeignKeyConstraint(
            ["game_serial"], ["games.serial"], name="fk_reports_game_serial", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "graded_deals",
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("difficulty", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("mode", "difficulty", "seed", name="pk_graded_deals"),
    )
    op.execute(
        sa.text(_HOUSE_JOBS).bindparams(sa.bindparam("now", time.time_ns() // 1_000_000, sa.BigInteger))
    )
    op.execute(_LUCK_JOBS)
