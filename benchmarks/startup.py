"""How long from `sidepot serve` to the first dealt hand and its hint, and how long `sidepot --help` takes.

Each first start has an empty data folder and an empty Numba cache. Exits 1 if a target is missed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SIDEPOT = [sys.executable, "-m", "sidepot"]
RUNS = 3
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(url: str, body: dict | None = None, token: str = "") -> dict:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    sent = None if body is None else json.dumps(body).encode()
    with _direct.open(urllib.request.Request(url, sent, headers), timeout=60) as response:
        return json.load(response)


def to_first_hand(folder: Path) -> tuple[float, float]:
    """The second time is for a hint that is asked for at once, beside the meter, as the page does it."""
    env = os.environ | {"SIDEPOT_HOME": str(folder / "home"), "NUMBA_CACHE_DIR": str(folder / "numba")}
    command = [*SIDEPOT, "serve", "--port", "0", "--no-browser"]
    start = time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline()).group()
            token = ask(f"{url}api/guests", {})["token"]
            table = ask(f"{url}api/tables", {}, token)
            dealt = time.perf_counter()
            while table["hand_over"]:
                table = ask(f"{url}api/tables", {}, token)
            coach = f"{url}api/tables/{table['id']}/"
            with ThreadPoolExecutor() as threads:
                threads.submit(ask, f"{coach}meter", None, token)
                hint = ask(f"{coach}hint?display&wait=false", None, token)
                hinted = time.perf_counter()
        finally:
            server.terminate()
    assert len(table["seats"][table["seat"]]["cards"]) == 2
    assert "best" in hint, hint
    return dealt - start, hinted - dealt


def to_help() -> float:
    start = time.perf_counter()
    subprocess.run([*SIDEPOT, "--help"], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> int:
    first, later = [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            first.append(to_first_hand(Path(folder)))
            later.append(to_first_hand(Path(folder)))
    rows = [
        ("first start to a dealt hand", min(dealt for dealt, _ in first), 10),
        ("then to its hint", min(hinted for _, hinted in first), 10),
        ("later start to a dealt hand", min(dealt for dealt, _ in later), 3),
        ("then to its hint", min(hinted for _, hinted in later), 3),
        ("sidepot --help", min(to_help() for _ in range(RUNS)), 0.3),
    ]
    for name, seconds, target in rows:
        print(f"{name:<30}{seconds:6.2f} s   best of {RUNS}, target under {target} s")
    return int(any(seconds >= target for _, seconds, target in rows))


if __name__ == "__main__":
    sys.exit(main())
