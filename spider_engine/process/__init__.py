"""The engine as a child process, which answers pickled requests on a pipe."""
