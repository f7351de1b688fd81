import pytest

from app.solver.attempts import SearchMemory


@pytest.fixture(scope="session")
def memory():
    return SearchMemory()
