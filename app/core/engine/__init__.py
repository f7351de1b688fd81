"""The web worker's side of the engine, which runs in a child process."""
