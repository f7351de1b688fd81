"""How an operator sees that the server is well: health checks, logs and metrics."""
