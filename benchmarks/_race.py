"""Times rivals in turn and keeps the best run of each, because a shared machine's speed swings."""

import platform
import time
from collections.abc import Callable
from pathlib import Path


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.split(": ")[1] for line in lines if line.startswith("model name")), platform.processor())


def best_times(*rivals: Callable[[], object], runs: int = 5) -> list[float]:
    """In seconds, after one run of each that warms it up."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(runs + 1):
        for rival, own in zip(rivals, times, strict=True):
            start = time.perf_counter()
            rival()
            own.append(time.perf_counter() - start)
    return [min(own[1:]) for own in times]


def report(work: str, ours: str, peer: str, ratio: float, target: float) -> bool:
    met = ratio >= target
    print(f"{work}: sidepot {ours}; {peer}; {ratio:.1f}x (target {target:g}x){'' if met else '  MISSED'}", flush=True)
    return met
