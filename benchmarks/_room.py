"""A server of its own for a benchmark, and players light enough to share its cores."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

import msgspec
import psutil

FOLDS = 0.4
_CSRF = "t" * 32


class Legal(msgspec.Struct):
    to_call: int
    min_raise_to: int | None


class Table(msgspec.Struct):
    """All that a player reads of an answer."""

    id: str
    version: int
    hand: int
    hand_over: bool
    legal: Legal | None


read_table = msgspec.json.Decoder(Table).decode


def next_move(table: Table, random: Random, folds: float = FOLDS) -> tuple[str, dict]:
    """The path and body. Facing a bet it folds this often; otherwise it raises one time in ten, and calls."""
    path, body = f"/api/tables/{table.id}", {"version": table.version}
    if table.hand_over:
        return f"{path}/hands", body
    if table.legal.to_call and random.random() < folds:
        return f"{path}/actions", body | {"action": "fold"}
    if table.legal.min_raise_to and random.random() < 0.1:
        return f"{path}/actions", body | {"action": "raise", "to": table.legal.min_raise_to}
    return f"{path}/actions", body | {"action": "call"}


def environment(home: str) -> dict[str, str]:
    """Every player comes from one address, so the limits on an address are lifted."""
    return {"SIDEPOT_HOME": home, "SIDEPOT_LIMITS": "off"}


def stolen() -> float:
    """Processor seconds so far that a virtual machine's host kept back. Latency then says little about the server."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


class Room:
    def __init__(self, pid: int, port: int) -> None:
        self.process, self.port = psutil.Process(pid), port

    def use(self) -> dict[str, tuple[float, float]]:
        """Processor seconds so far and resident MB, of the processes that answer and of those that do jobs."""
        used = {"web": (0.0, 0.0), "jobs": (0.0, 0.0)}
        for process in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.Error):
                kind = "jobs" if "sidepot.web.core.jobs.worker" in process.cmdline() else "web"
                seconds, memory = used[kind]
                used[kind] = seconds + sum(process.cpu_times()[:2]), memory + process.memory_info().rss / 1e6
        return used

    def by_worker(self) -> dict[int, float]:
        """Processor seconds so far, by the id of each process that answers."""
        workers = [child for child in self.process.children() if "--multiprocessing-fork" in child.cmdline()]
        return {process.pid: sum(process.cpu_times()[:2]) for process in (self.process, *workers)}

    def wait_until_warm(self) -> None:
        before = -1.0
        while (now := self.use()["web"][0]) - before > 0.05:
            before = now
            time.sleep(1)


@contextmanager
def serving(workers: int) -> Iterator[Room]:
    command = [sys.executable, "-m", "sidepot", "serve", "--no-browser", "--port", "0", "--workers", str(workers)]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, env=os.environ | environment(home), stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            if not (port := re.search(r":(\d+)/", server.stdout.readline())):
                sys.exit("the server did not start")
            room = Room(server.pid, int(port[1]))
            room.wait_until_warm()
            yield room
        finally:
            server.terminate()


class RefusedError(Exception):
    pass


class Line:
    """A guest's connection, which stays open as a browser's does."""

    def __init__(self, port: int) -> None:
        self.port, self.headers = port, {}

    async def open(self) -> "Line":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def join_by_token(self) -> None:
        token = msgspec.json.decode(await self.post("/api/guests", {}))["token"]
        self.headers = {"Authorization": f"Bearer {token}"}

    async def join_by_cookie(self) -> None:
        """By the home page's Play. The table that it opens is left alone."""
        self.headers = {"Cookie": f"sidepot_csrf={_CSRF}", "X-CSRFToken": _CSRF}
        head, _ = await self._ask("POST /play", b"", b"302")
        self.headers["Cookie"] += "; " + re.search(r"sidepot_session=\w+", head.decode())[0]

    async def get(self, path: str) -> bytes:
        return (await self._ask(f"GET {path}", b""))[1]

    async def post(self, path: str, body: dict) -> bytes:
        return (await self._ask(f"POST {path}?display", msgspec.json.encode(body)))[1]

    async def _ask(self, request: str, body: bytes, status: bytes = b"200") -> tuple[bytes, bytes]:
        headers = {"Host": "127.0.0.1", "Content-Type": "application/json", "Content-Length": len(body)} | self.headers
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(f"{request} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        if head[9:12] != status:
            raise RefusedError(f"{head[9:12].decode()} {answer[:200].decode(errors='replace')}")
        return head, answer


class Player:
    """A guest with a token, alone at a table of bots. It asks for the page's full answer."""

    def __init__(self, port: int, bots: list[str], seed: int, folds: float = FOLDS) -> None:
        self.line, self.bots, self.random, self.folds = Line(port), bots, Random(seed), folds

    async def sit(self) -> None:
        await self.line.open()
        await self.join()
        self.table = read_table(await self.line.post("/api/tables", {"bots": self.bots, "rebuys": True}))

    async def join(self) -> None:
        await self.line.join_by_token()

    async def move(self, due: float) -> list[float]:
        """Gives the seconds that each answer took, the action's from when it was `due`."""
        before = self.table
        self.table = read_table(await self.line.post(*next_move(before, self.random, self.folds)))
        if (self.table.id, self.table.version) != (before.id, before.version + 1):
            raise RefusedError("the answer is not the table's next version")
        return [time.monotonic() - due]


class Browser(Player):
    """The same with a session's cookie. It also reads the coach's meter on each of its turns."""

    async def join(self) -> None:
        await self.line.join_by_cookie()

    async def move(self, due: float) -> list[float]:
        waits = await super().move(due)
        if self.table.legal:
            asked = time.monotonic()
            await self.line.get(f"/api/tables/{self.table.id}/meter?version={self.table.version}")
            waits.append(time.monotonic() - asked)
        return waits
