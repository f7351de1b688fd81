"""Ways to play that need only the face-up cards and plain Python."""
