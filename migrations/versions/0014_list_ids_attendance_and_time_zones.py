"""An enrolled person's id on their list and their first sign-in, and a tournament's time zone."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("enrolments", sa.Column("list_id", sa.Text))
    op.add_column("enrolments", sa.Column("signed_in_at", sa.BigInteger))
    op.add_column("tournaments", sa.Column("time_zone", sa.Text))
    # Someone who has signed out has no token left, but may have a game.
    op.execute(
        """
        UPDATE enrolments SET signed_in_at = coalesce(
            (SELECT min(created_at) FROM tokens WHERE tokens.player_id = enrolments.player_id),
            (SELECT min(started_at) FROM games WHERE games.player_id = enrolments.player_id)
        )
        """
    )
