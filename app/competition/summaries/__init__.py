"""Where a ranked game leaves its player: on the leaderboard, in their leagues and in their streak."""
