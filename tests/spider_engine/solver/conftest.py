import pytest

from spider_engine.solver.attempts import SearchMemory


@pytest.fixture(scope="session")
def memory():
    return SearchMemory()
