"""A page reads itself again on a timer and at its stream's events, which a test may have to keep out."""

from contextlib import contextmanager


@contextmanager
def refreshes_held(page):
    """They go on their way when the block ends."""
    address, held, holding = page.url.partition("#")[0], [], True

    def hold(route):
        if holding and route.request.resource_type == "fetch":
            held.append(route)
        else:
            route.fallback()

    def is_this_page(url):
        return url == address

    page.route(is_this_page, hold)
    yield
    holding = False
    for route in held:
        route.fallback()
    page.unroute(is_this_page, hold)
