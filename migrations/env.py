"""Alembic's entry point. `app.core.db.migrate` passes in a connection that already holds the lock."""

from alembic import context

from app.core.db.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
