"""Attempts at puzzles, the ratings of players and puzzles, and mistakes that come back."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _player() -> sa.Column[str]:
    return sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "mistakes",
        sa.Column(
            "game_serial", sa.BigInteger, sa.ForeignKey("games.serial", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("after", sa.Integer, primary_key=True),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "puzzle_attempts",
        _player(),
        sa.Column("puzzle_id", sa.Text, primary_key=True),
        sa.Column("tried_at", sa.BigInteger, nullable=False),
        sa.Column("first_try_solved", sa.Boolean, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("rating_change", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "puzzle_days", _player(), sa.Column("day", sa.Text, primary_key=True), sqlite_with_rowid=False
    )
    op.create_table(
        "player_ratings",
        _player(),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
    )
    op.create_table(
        "puzzle_ratings",
        sa.Column("puzzle_id", sa.Text, primary_key=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
    )
