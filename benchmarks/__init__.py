"""Each module that has a command is run as `python -m benchmarks.NAME`."""
