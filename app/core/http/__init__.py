"""What the routes of every feature share: routers, and the shapes of requests, answers and errors."""
