"""A contest's kind, the table of jobs, and plainer names for the columns that order a leaderboard."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_RENAMED = (
    ("results", "merit", "sort_key"),
    ("standings", "merit", "sort_key"),
    ("standings", "board", "leaderboard"),
    ("tallies", "board", "leaderboard"),
)
_KIND = "CASE WHEN day IS NULL THEN 'challenge' ELSE 'daily' END"


def upgrade() -> None:
    # Both databases rename in place; a batch would make SQLite copy the tables.
    for table, old, new in _RENAMED:
        op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")

    op.add_column("contests", sa.Column("kind", sa.Text))
    op.execute(f"UPDATE contests SET kind = {_KIND}")
    with op.batch_alter_table("contests") as contests:
        contests.alter_column("kind", existing_type=sa.Text, nullable=False)

    op.add_column("games", sa.Column("contest_kind", sa.Text))
    op.execute(f"UPDATE games SET contest_kind = {_KIND} WHERE contest_id IS NOT NULL")
    racing = sa.text("entrant_id IS NOT NULL AND contest_kind != 'daily'")
    op.drop_index("ix_games_racing", "games")
    op.create_index(
        "ix_games_racing", "games", ["contest_id", "serial"], sqlite_where=racing, postgresql_where=racing
    )

    op.create_table(
        "jobs",
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("lease", sa.Text),
        sa.Column("error", sa.Text),
        sa.PrimaryKeyConstraint("kind", "key", name="pk_jobs"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_jobs_due", "jobs", ["kind", "due_at", "key"])
    op.execute(
        "INSERT INTO jobs (kind, key, due_at, attempts) SELECT 'settle', id, final_at, 0 FROM contests"
    )
