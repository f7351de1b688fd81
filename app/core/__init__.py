"""What every wing stands on: the database, jobs, HTTP helpers, i18n and the engine's client. It imports no wing."""
