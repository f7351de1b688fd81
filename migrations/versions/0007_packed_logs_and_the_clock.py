"""Packed logs, with a job to pack those of earlier games, and the latest time that has been reached."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "packed_logs",
        sa.Column(
            "game_serial",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            nullable=False,
            autoincrement=False,
        ),
        sa.Column("log", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("game_serial", name="pk_packed_logs"),
        sa.ForeignKeyConstraint(
            ["game_serial"], ["games.serial"], name="fk_packed_logs_game_serial", ondelete="CASCADE"
        ),
    )
    op.execute(
        "INSERT INTO jobs (kind, key, due_at, attempts) "
        "SELECT 'pack', '0-' || CAST(serial AS TEXT), 0, 0 FROM games ORDER BY serial DESC LIMIT 1"
    )
    op.create_table(
        "clock",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("reached", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_clock"),
    )
