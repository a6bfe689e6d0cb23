"""Fuzzes one target with atheris: `python -m tests.fuzz.run NAME SECONDS FOLDER`. Without those, it lists them."""

import gc
import os
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import FunctionType

import atheris
import django

from sidepot.errors import SidepotError
from tests.fuzz.kit import all_targets
from tests.fuzz.mutation import mutated

SLOW = 3  # seconds of the processor, for one input


def instrument(read, seeds):
    """The modules that reading the seeds runs, but for those with kernels: Numba can't compile a changed one."""
    used = set()
    for seed in seeds:
        read(seed)  # imports and compiles
    sys.setprofile(lambda frame, *_: used.add(frame.f_globals.get("__name__")))
    for seed in seeds:
        read(seed)
    sys.setprofile(None)
    for function in [thing for thing in gc.get_objects() if type(thing) is FunctionType]:
        name = function.__globals__.get("__name__", "")
        if name in used and name.startswith("sidepot.") and not {"kernel", "inline"} & set(function.__globals__):
            atheris.instrument_func(function)


def main(name, seconds, folder):
    target = all_targets()[name]
    read, seeds, findings, tried = target.read, target.seeds(), set(), 0
    instrument(read, seeds)
    gc.freeze()
    corpus, end = TemporaryDirectory(), time.process_time() + float(seconds)
    for number, seed in enumerate(seeds):
        Path(corpus.name, str(number)).write_bytes(seed)

    def attempt(data):
        nonlocal tried
        tried, began = tried + 1, time.process_time()
        try:
            with suppress(SidepotError):
                read(data)
            assert time.process_time() - began < SLOW, f"it took over {SLOW} s"
        except Exception as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "-packages" not in frame.filename]
            if (place := (frames[-1].filename, frames[-1].lineno)) not in findings:
                findings.add(place)
                (path := Path(folder, f"{name}-{len(findings)}")).write_bytes(data)
                print(f"{path}:", *traceback.format_exception(error, limit=-3), sep="\n", flush=True)
        if began > end:  # libFuzzer's own limit goes by the clock, and it never returns
            new = len([*Path(corpus.name).iterdir()]) - len(seeds)
            print(f"{name}: {tried:,} inputs, {new} that reached new code, {len(findings)} findings", flush=True)
            corpus.cleanup()
            os._exit(bool(findings))

    def mutate(data, most, seed):
        random = Random(seed)
        return atheris.Mutate(data, most) if random.random() < 0.4 else mutated(data, seeds, random)[:most]

    options = [
        "-max_len=60000",
        "-timeout=120",
        "-verbosity=0",
        "-mutate_depth=3",
        f"-artifact_prefix={folder}/{name}-",
    ]
    atheris.Setup([sys.argv[0], corpus.name, *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.web.settings"
    django.setup()
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        print(*all_targets())
