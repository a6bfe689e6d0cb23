import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")

# Importing and compiling make millions of objects, which the collector would otherwise walk again and again.
gc.set_threshold(200_000, 20, 100)

# Started first, so that no worker is left with one at the end. Those that compile kernels take turns with the others.
LONG_FILES = [
    "test_match.py",
    "test_browser.py",
    "test_serve.py",
    "test_exploit.py",
    "test_by_holding.py",
    "test_journey.py",
    "test_contract.py",
    "test_tutorial.py",
]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        places = {name: place for place, name in enumerate(LONG_FILES)}
        items.sort(key=lambda item: places.get(item.path.name, len(places)))


def pytest_collection_finish():
    gc.freeze()
