import pytest

from tests.support.provider import Provider
from tests.support.sites import Site


@pytest.fixture(scope="module")
def running_provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def sign_on_sites(running_provider, new_database):
    sites = {}

    def site_on(kind):
        if kind not in sites:
            sites[kind] = Site(new_database(kind), backups=False, **running_provider.settings).__enter__()
        return sites[kind]

    yield site_on
    for site in sites.values():
        site.__exit__()


@pytest.fixture
def site(sign_on_sites, running_provider, database_kind):
    """In the shared site's place: one that has single sign-on."""
    site = sign_on_sites(database_kind)
    site.fresh_month()
    running_provider.serve(site.url)
    return site


@pytest.fixture
def provider(site, running_provider):
    return running_provider
