from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections

from sidepot.web.core import polling
from sidepot.web.core.limits.models import Debt


@pytest.mark.skipif(connection.vendor != "sqlite", reason="any other database is polled every time")
def test_a_poll_is_worth_it_after_anothers_write_and_now_and_then(transactional_db, monkeypatch):
    monkeypatch.setattr(polling, "monotonic", lambda: now)
    now, lookout = 100, polling.Lookout()
    assert [lookout.worth_a_poll(), lookout.worth_a_poll()] == [True, False]

    with ThreadPoolExecutor(1) as other:
        other.submit(Debt.objects.create, key="written").result()
        other.submit(connections.close_all)
    assert [lookout.worth_a_poll(), lookout.worth_a_poll()] == [True, False]

    now += 2
    assert [lookout.worth_a_poll(), lookout.worth_a_poll()] == [True, False]
