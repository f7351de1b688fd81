import pytest

from spider_engine.expert.player import Expert


@pytest.fixture(scope="session")
def expert():
    return Expert()
