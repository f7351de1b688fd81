"""What `app.main` sets on the HTTP server as a whole: error handlers, OpenAPI and the protocol's limits."""
