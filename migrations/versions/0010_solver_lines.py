"""The lines that the solver played in a game, which its report leaves out."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "solver_lines",
        sa.Column(
            "game_serial", sa.BigInteger, sa.ForeignKey("games.serial", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("after", sa.Integer, primary_key=True),
        sa.Column("actions", sa.Text),
    )
