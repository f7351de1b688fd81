"""The HTML pages. A GET never creates a player or a game; scripts do that through the API."""
