"""Everything that concerns a player as a whole: passwords, tokens, export, deletion, moderation."""
