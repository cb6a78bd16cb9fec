import signal

import pytest

from tgfast.search.searcher import Searcher, SearchSettings
from tgfast.store.filters import Filters
from tgfast.store.header import Effort, Header
from tgfast.store.merge import merge
from tgfast.store.reading import Store
from tgfast.store.sampling import select
from tgfast.store.writer import write_harvests
from tgfast.system.termination import STOP_SIGNALS


@pytest.fixture(autouse=True)
def _our_signals_back():
    """A training that is stopped goes on ignoring them."""
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture(scope="session")
def small_store(tmp_path_factory):
    """A few hundred problems, from another seed than the shipped models learned from."""
    folder = tmp_path_factory.mktemp("store")
    searcher = Searcher(SearchSettings(open_tries=0), seed=77, stream=0)
    harvests = [searcher.walk() for _ in range(400)]
    write_harvests(folder / "shard.h5", harvests, Header({1: {}}, {(1, 0): Effort(400, 1.0)}))
    merge([folder / "shard.h5"], folder / "store.h5", Filters())
    return folder / "store.h5"


@pytest.fixture(scope="session")
def stored_problems(small_store):
    with Store(small_store) as store:
        return list(select(store))
