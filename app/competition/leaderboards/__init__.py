"""Leaderboards, standings and their live events. They only read; `app.play.results` writes."""
