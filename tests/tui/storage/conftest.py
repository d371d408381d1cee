import pytest

from tui.storage.store import Store


@pytest.fixture
def problems():
    return []


@pytest.fixture
def open_store(tmp_path, problems):
    """Opens the test's store, as a new copy of the app each time."""
    stores = []

    def opened(host=None, home=tmp_path):
        stores.append(Store(home, host, problems.append))
        return stores[-1]

    yield opened
    for store in stores:
        store.close()
