"""What reaches a WSGI application through uvicorn and the gateway, and how they stop."""

import http.client
import io
import json
import socket
import threading
from contextlib import ExitStack, closing, suppress

import pytest

from sidepot.web.core.limits.sizes import LARGEST_BODY
from sidepot.web.core.turns import Turns
from sidepot.web.server import answering, gateway, silences

PATIENCE = 30  # seconds: only a broken test waits so long
LINES = "".join(f"{number}\n" for number in range(100)).encode()


def echo(environ, start_response):
    """The answer to /large is 12 MB, and that to /lines is a file of no stated length."""
    if environ["PATH_INFO"] == "/lines":
        start_response("200 OK", [])
        return environ["wsgi.file_wrapper"](io.BytesIO(LINES), 4096)
    length = int(environ["CONTENT_LENGTH"])
    seen = {name: value for name, value in environ.items() if isinstance(value, str)}
    seen["body"] = environ["wsgi.input"].read().decode() if length <= LARGEST_BODY else None
    answer = b"x" * 12_000_000 if environ["PATH_INFO"] == "/large" else json.dumps(seen).encode()
    start_response("200 OK", [("Content-Length", str(len(answer)))])
    return io.BytesIO(answer)


class Server:
    def __init__(self, stack, **options):
        self.stack, self.running = stack, stack.enter_context(ExitStack())
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.running.enter_context(answering.serving(gateway.Gateway(echo, None, Turns(0.01), **options), listener))

    def connect(self):
        line = self.stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)))
        line.connect()
        return line

    def seen(self, body=None, **headers):
        line = self.connect()
        line.request("POST", "/", body, headers)
        return json.load(line.getresponse())


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda **options: Server(stack, **options)


@pytest.mark.parametrize(
    ("proxy", "believed"), [("", False), ("192.0.2.1", False), ("127.0.0.1", True), ("*", True)], ids=str
)
def test_only_the_proxys_own_word_on_the_visitor_is_believed(start, proxy, believed):
    seen = start(proxy=proxy).seen(**{"X-Forwarded-For": "198.51.100.6, 192.0.2.7", "X-Forwarded-Proto": "https"})

    assert (seen["REMOTE_ADDR"], seen["wsgi.url_scheme"]) == (
        ("192.0.2.7", "https") if believed else ("127.0.0.1", "http")
    )


def test_a_room_on_https_takes_a_request_as_secure_unless_the_proxy_says_otherwise(start):
    server = start(proxy="127.0.0.1", https=True)

    assert [server.seen(**said)["wsgi.url_scheme"] for said in ({}, {"X-Forwarded-Proto": "http"})] == ["https", "http"]


def test_a_header_with_an_underscore_cannot_pass_for_another(start):
    assert start().seen(**{"X_CSRFToken": "false", "X-CSRFToken": "true"})["HTTP_X_CSRFTOKEN"] == "true"


def test_a_body_in_chunks_is_read_whole_and_has_the_same_limit(start):
    server = start()

    assert server.seen(iter([b"ab", b"cd"]))["body"] == "abcd"
    assert server.seen(iter([b"x" * LARGEST_BODY]))["body"] == "x" * LARGEST_BODY
    assert server.seen(iter([b"x" * LARGEST_BODY, b"x"]))["body"] is None


def test_an_answer_that_is_sent_in_pieces_comes_whole(start, monkeypatch):
    monkeypatch.setattr(gateway, "_BLOCK", 50)
    line = start().connect()
    for _ in range(2):
        line.request("GET", "/lines")
        assert line.getresponse().read() == LINES


def test_slow_senders_and_readers_keep_nobody_waiting(start):
    server = start()
    for _ in range(gateway.THREADS):
        server.connect().request("POST", "/", b"half", {"Content-Length": "8"})
        server.connect().request("GET", "/large")

    assert server.seen(b"mine")["body"] == "mine"


def test_a_sender_who_falls_silent_is_hung_up_on(start, monkeypatch):
    monkeypatch.setattr(gateway, "SILENCE_SECONDS", 0.01)
    (line := start().connect()).request("POST", "/", b"half", {"Content-Length": "8"})

    assert line.getresponse().status == 408


@pytest.mark.parametrize("said", [b"", b"GET / HT", b"GET / HTTP/1.1\r\nHost: a\r\n\r\nGET / HT"], ids=repr)
def test_a_connection_that_finishes_no_request_is_hung_up_on(start, monkeypatch, said):
    monkeypatch.setattr(silences, "SILENCE_SECONDS", 0.05)
    line = start().connect().sock
    line.sendall(said)

    with suppress(ConnectionResetError):
        while line.recv(10_000):
            pass


def test_someone_who_stops_reading_a_large_file_is_hung_up_on_which_frees_the_thread(monkeypatch):
    monkeypatch.setattr(silences, "SILENCE_SECONDS", 0.3)
    file, freed = io.BytesIO(bytes(40_000_000)), threading.Event()
    file.close = freed.set

    def site(environ, start_response):
        start_response("200 OK", [])
        return environ["wsgi.file_wrapper"](file, 4096)

    listener = socket.create_server(("127.0.0.1", 0))
    with closing(http.client.HTTPConnection(*listener.getsockname(), timeout=PATIENCE)) as line:
        line.request("GET", "/")
        with answering.serving(gateway.Gateway(site, None, Turns(0)), listener):
            assert freed.wait(PATIENCE)
            with pytest.raises((http.client.IncompleteRead, ConnectionResetError)):
                line.getresponse().read()


def test_a_request_in_hand_is_no_silence(start, monkeypatch):
    server = start()
    (patient := server.connect()).request("POST", "/", b"half", {"Content-Length": "8"})
    server.seen()
    monkeypatch.setattr(silences, "SILENCE_SECONDS", 0.01)

    assert server.connect().sock.recv(1) == b""
    patient.send(b"full")
    assert json.load(patient.getresponse())["body"] == "halffull"


def test_closing_hangs_up_on_the_idle_and_finishes_an_answer_that_is_being_sent(start, monkeypatch):
    monkeypatch.setattr(answering, "_CLOSING_SECONDS", PATIENCE)
    server = start()
    idle, line = server.connect(), server.connect()
    line.request("GET", "/large")
    answer = line.getresponse()

    (closer := threading.Thread(target=server.running.close)).start()

    assert idle.sock.recv(1) == b""
    assert len(answer.read()) == 12_000_000
    closer.join()


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_closing_does_not_wait_for_ever_on_someone_who_has_stopped_reading(start, monkeypatch):
    monkeypatch.setattr(answering, "_CLOSING_SECONDS", 0.05)
    server = start()
    (line := server.connect()).request("GET", "/large")
    answer = line.getresponse()

    (closer := threading.Thread(target=server.running.close, daemon=True)).start()

    closer.join(PATIENCE)
    assert (answer.status, closer.is_alive()) == (200, False)
