"""Where each game came from, in place of the flag for one that began with actions already played."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("origin", sa.Text, nullable=False, server_default="dealt"))
    # A restart of a free game left no trace, so it stays `dealt`.
    op.execute("UPDATE games SET origin = 'restarted' WHERE contest_id IS NOT NULL AND entrant_id IS NULL")
    op.execute("UPDATE games SET origin = 'branched' WHERE inherited AND seed IS NOT NULL")
    op.execute("UPDATE games SET origin = 'record' WHERE seed IS NULL")
    op.execute("ALTER TABLE games DROP COLUMN inherited")
