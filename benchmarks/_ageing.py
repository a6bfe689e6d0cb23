"""What an action costs early and late in one long game. Django is called in this process, so that it can be counted."""

import io
import os
import tempfile
import time
from collections import defaultdict
from random import Random
from statistics import fmean, median

import msgspec
from _room import environment, next_move, read_table

SAMPLES = 40  # new players. Each is measured over hands 5 to 9


class Player:
    def __init__(self, application, bots: list[str], seed: int) -> None:
        self.application, self.random, self.token = application, Random(seed), ""
        self.token = msgspec.json.decode(self.post("/api/guests", {}))["token"]
        self.table = read_table(self.post("/api/tables", {"bots": bots, "rebuys": True}))

    def post(self, path: str, body: dict, query: str = "") -> bytes:
        sent, status = msgspec.json.encode(body), []
        request = {"REQUEST_METHOD": "POST", "PATH_INFO": path, "QUERY_STRING": query, "REMOTE_ADDR": "127.0.0.1"}
        request |= {"HTTP_HOST": "127.0.0.1", "HTTP_AUTHORIZATION": f"Bearer {self.token}", "wsgi.url_scheme": "http"}
        request |= {
            "CONTENT_TYPE": "application/json",
            "CONTENT_LENGTH": str(len(sent)),
            "wsgi.input": io.BytesIO(sent),
        }
        response = self.application(request, lambda line, _: status.append(line))
        response.close()
        assert status == ["200 OK"], response.content
        return response.content

    def fold_until(self, hand: int) -> None:
        while self.table.hand < hand:
            self.table = read_table(self.post(*next_move(self.table, self.random, folds=1)))

    def measure(self, hands: int, costs: dict[str, list[tuple[float, int]]]) -> None:
        from django.db import connection

        def count(execute, *statement):
            nonlocal queries
            queries += 1
            return execute(*statement)

        end = self.table.hand + hands
        while self.table.hand < end:
            queries, dealing, began = 0, self.table.hand_over, time.thread_time()
            with connection.execute_wrapper(count):
                answer = self.post(*next_move(self.table, self.random), "display")
            cost, self.table = (1000 * (time.thread_time() - began), queries), read_table(answer)
            costs["ends a hand" if self.table.hand_over else "deals" if dealing else "in a hand"].append(cost)


def compare(bots: list[str], hands: int) -> bool:
    """Whether every kind of action costs at most a fifth more late than early."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(environment(home))
        from django.core.wsgi import get_wsgi_application
        from django.db import connection

        from sidepot.web.server.host.opening import open_room

        open_room()
        application = get_wsgi_application()
        veteran = Player(application, bots, 0)
        veteran.measure(20, defaultdict(list))  # loads the kernels
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA synchronous=OFF")  # processor time is measured, not the disk
        veteran.fold_until(hands)
        early, late = defaultdict(list), defaultdict(list)
        for seed in range(1, SAMPLES + 1):  # in turn, so that both meet the machine in the same mood
            newcomer = Player(application, bots, seed)
            newcomer.fold_until(5)
            newcomer.measure(5, early)
            veteran.measure(5, late)
        connection.close()
    print(f"{'An action that':<16}{'from hand 5':>26}{f'from hand {hands:,}':>26}{'ratio':>8}")
    ratios = []
    for kind in sorted(early):
        (before, _), (after, _) = pair = [
            (median(ms for ms, _ in costs[kind]), fmean(count for _, count in costs[kind])) for costs in (early, late)
        ]
        ratios.append(after / before)
        print(f"{kind:<16}", *(f"{ms:8.2f} ms {count:5.1f} queries" for ms, count in pair), f"{ratios[-1]:7.2f}")
    return max(ratios) <= 1.2
