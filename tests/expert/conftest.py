import pytest

from app.expert.player import Expert


@pytest.fixture(scope="session")
def expert():
    return Expert()
