"""The web around the API: pages, static files, headers, guards, logs and metrics."""
