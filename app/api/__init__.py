"""What the routes of every feature share: the caller, limits, and the shapes of requests and errors."""
