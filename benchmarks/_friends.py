"""Six people at one table for a benchmark, each with a session's cookie, a connection and a socket."""

import asyncio
import time
from random import Random

import msgspec
from _room import FOLDS, Line, RefusedError, Table, next_move, read_table
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PEOPLE = 6
CLOCK = 60  # seconds, so that nobody's runs out while the other tables are seated
PAUSE = 1.0  # seconds between hands, so that the deal falls between two actions and the pace holds


class Seat:
    """`table` is the newest that its socket has told of."""

    def __init__(self, line: Line, news: asyncio.Event) -> None:
        self.line, self.news, self.fault = line, news, None

    async def watch(self, table_id: str) -> None:
        address = f"ws://127.0.0.1:{self.line.port}/api/tables/{table_id}/live?display"
        self.socket = await connect(address, additional_headers=self.line.headers, proxy=None, ping_interval=None)
        self.table = read_table(await self.socket.recv(decode=False))
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        try:
            while True:
                self.table = read_table(await self.socket.recv(decode=False))
                self.news.set()
        except ConnectionClosed as error:
            self.fault = error
            self.news.set()


class Friends:
    """It is played as a `Player` is. There are no bots."""

    table: Table

    def __init__(self, port: int, bots: list[str], seed: int, folds: float = FOLDS) -> None:
        self.bots, self.random, self.folds, self.news = [], Random(seed), folds, asyncio.Event()
        self.seats = [Seat(Line(port), self.news) for _ in range(PEOPLE)]

    async def gather(self) -> None:
        for seat in self.seats:
            await seat.line.open()
            await seat.line.join_by_cookie()
        host, *guests = self.seats
        game = {"bots": [], "open_seats": len(guests), "clock": CLOCK, "pause": PAUSE, "rebuys": True}
        invite = msgspec.json.decode(await host.line.post("/api/tables", game))["invite"]
        for number, guest in enumerate(guests, 1):
            self.table = read_table(await guest.line.post(f"/api/invites/{invite}", {"name": f"Friend {number}"}))
        for seat in self.seats:
            await seat.watch(self.table.id)

    async def sit(self) -> None:
        await self.gather()
        await self._post(self.seats[0], f"/api/tables/{self.table.id}/hands", {"version": self.table.version})

    async def move(self, due: float) -> list[float]:
        """Gives the seconds from `due` until every other seat has heard. Between hands there is no move to make."""
        await self._until_heard(self.seats, max(seat.table.version for seat in self.seats))
        if (actor := next((seat for seat in self.seats if seat.table.legal), None)) is None:
            return []
        return [await self._post(actor, *next_move(actor.table, self.random, self.folds)) - due]

    async def _post(self, actor: Seat, path: str, body: dict) -> float:
        """Gives when the last of the others heard of it."""

        async def heard_at() -> float:
            await self._until_heard([seat for seat in self.seats if seat is not actor], body["version"] + 1)
            return time.monotonic()

        answer, moment = await asyncio.gather(actor.line.post(path, body), heard_at())
        self.table = read_table(answer)
        return moment

    async def _until_heard(self, seats: list[Seat], version: int) -> None:
        while any(seat.table.version < version for seat in seats):
            if fault := next((seat.fault for seat in seats if seat.fault), None):
                raise RefusedError(f"a socket was closed: {fault}")
            self.news.clear()
            await self.news.wait()
