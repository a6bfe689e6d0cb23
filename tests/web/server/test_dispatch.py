"""Which request runs when, and which connections are heard."""

import select
import socket
import threading
from contextlib import ExitStack

import pytest
from waitress.server import create_server

from sidepot.web.server import dispatch, listening

PATIENCE = 30  # seconds: only a broken test waits so long


class Request:
    """Runs until it is let go."""

    def __init__(self, fault=None):
        self.started, self.may_end, self.fault = threading.Event(), threading.Event(), fault

    def service(self):
        self.thread = threading.current_thread()
        self.started.set()
        self.may_end.wait(PATIENCE)
        if self.fault:
            raise self.fault


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(dispatch, "monotonic", lambda: now[0])
    return now


def given(dispatcher, *requests):
    for request in requests:
        dispatcher.add_task(request)
    return requests


def test_quick_requests_take_turns_on_one_thread_even_after_a_fault(clock):
    dispatcher = dispatch.Dispatcher(3, patience=1)
    first, second, third = given(dispatcher, Request(SystemExit()), Request(), Request())
    assert dispatcher.look() == 1

    first.may_end.set()
    assert second.started.wait(PATIENCE)
    assert second.thread is first.thread

    second.may_end.set()
    third.may_end.set()
    assert third.started.wait(PATIENCE)
    assert third.thread is first.thread
    assert dispatcher.look() is None


def test_a_slow_request_holds_up_the_next_no_longer_than_the_patience(clock):
    dispatcher = dispatch.Dispatcher(2, patience=1)
    slow, slower, last = given(dispatcher, Request(), Request(), Request())
    clock[0] += 0.75
    assert dispatcher.look() == 0.25

    clock[0] += 0.25
    dispatcher.look()
    assert slow.started.wait(PATIENCE)
    assert slower.started.wait(PATIENCE)

    clock[0] += 5
    assert dispatcher.look() == 1  # no thread is free, so there is no need to spin
    slow.may_end.set()
    assert last.started.wait(PATIENCE)
    slower.may_end.set()
    last.may_end.set()


@pytest.fixture(params=["poll", "select, as on Windows"])
def connect(request, monkeypatch):
    """To a server whose answer to /N is N bytes. It asks no connection unless something has happened on it."""
    if request.param != "poll":
        monkeypatch.delattr(select, "poll", raising=False)
    monkeypatch.setattr(listening, "_ROUND_SECONDS", 10 * PATIENCE)
    held, closing = threading.Event(), threading.Event()

    def application(environ, start_response):
        if (query := environ["QUERY_STRING"]) == "wait":
            held.wait(2 * PATIENCE)
        elif query == "go":
            held.set()
        body = b"x" * int(environ["PATH_INFO"][1:])
        start_response("200 OK", [("Content-Length", str(len(body)))])
        return [body]

    def close_room():
        closing.set()
        server.pull_trigger()

    with ExitStack() as stack:
        listener = socket.create_server(("127.0.0.1", 0))
        server = create_server(application, sockets=[listener], _dispatcher=dispatch.Dispatcher(2, 0.01))
        thread = threading.Thread(target=listening.listen, args=[server, closing], daemon=True)
        thread.start()

        def connect():
            line = stack.enter_context(socket.create_connection(listener.getsockname(), PATIENCE))
            return stack.enter_context(line.makefile("rwb"))

        connect.close_room, connect.thread = close_room, thread
        yield connect
        close_room()
        thread.join(PATIENCE)
        server.asyncore.close_all(server._map)
    assert not thread.is_alive()


def ask(line, *paths, headers=""):
    line.write("".join(f"GET /{path} HTTP/1.1\r\nHost: here\r\n{headers}\r\n" for path in paths).encode())
    line.flush()


def size_of_answer(line):
    headers = dict(row.split(b": ", 1) for row in iter(line.readline, b"\r\n") if b": " in row or not row)
    return len(line.read(int(headers[b"Content-Length"])))


def test_a_connection_is_heard_after_a_large_answer_and_requests_sent_together(connect):
    idle, line = connect(), connect()
    for sizes in ([1], [12_000_000], [3, 4, 5], [6]):
        ask(line, *sizes)
        assert [size_of_answer(line) for _ in sizes] == sizes

    ask(idle, 7, headers="Connection: close\r\n")
    assert (size_of_answer(idle), idle.read()) == (7, b"")
    ask(heir := connect(), 8)  # it has the closed one's number
    assert size_of_answer(heir) == 8


def test_a_request_that_waits_behind_a_stuck_one_is_started_with_nothing_else_happening(connect):
    stuck, other = connect(), connect()
    ask(stuck, "1?wait")
    ask(other, "2?go")

    assert (size_of_answer(other), size_of_answer(stuck)) == (2, 1)


def test_closing_hangs_up_on_the_idle_and_finishes_an_answer_that_is_being_sent(connect, monkeypatch):
    monkeypatch.setattr(listening, "_CLOSING_SECONDS", 10 * PATIENCE)
    idle, line = connect(), connect()
    ask(line, 12_000_000)
    line.peek()

    connect.close_room()

    assert idle.read() == b""
    assert (size_of_answer(line), line.read()) == (12_000_000, b"")


def test_closing_does_not_wait_for_ever_on_someone_who_has_stopped_reading(connect, monkeypatch):
    monkeypatch.setattr(listening, "_CLOSING_SECONDS", 0.05)
    ask(line := connect(), 12_000_000)
    line.peek()

    connect.close_room()

    connect.thread.join(PATIENCE)
    assert not connect.thread.is_alive()
