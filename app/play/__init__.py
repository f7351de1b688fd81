"""One player at a table: players, games, results and the coach. It may import `core`."""
