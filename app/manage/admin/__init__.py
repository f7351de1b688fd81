"""The operator's work, for the console and the commands alike, and its audit log."""
