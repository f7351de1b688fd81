"""A page reads itself again on a timer and at its stream's events. These let a test choose the moment."""

from contextlib import contextmanager

_REFRESH = """() => new Promise((resolve) => {
  document.addEventListener('spider:refreshed', () => resolve(), {once: true});
  dispatchEvent(new Event('online'));
})"""


def refresh_now(page):
    page.evaluate(_REFRESH)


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
