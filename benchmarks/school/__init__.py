"""A whole school's cup from one address. Run as `python -m benchmarks.school`."""
