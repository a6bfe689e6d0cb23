"""The process that does a Dask worker's tasks, one at a time. It ends when its standard input does."""

import os
import pickle
import signal
import sys
import traceback

from sidepot.arena.sources import package_digest
from sidepot.errors import SidepotError
from sidepot.kernels.compiling import when_compiling


def _outcome(task: bytes) -> object:
    """The result, or the exception."""
    try:
        try:
            work = pickle.loads(task)
        except (ImportError, AttributeError) as error:
            raise SidepotError(f"a Dask worker can't import a bot ({error}): install it there too") from None
        return work()
    except Exception as error:
        if not isinstance(error, SidepotError):
            error.add_note(traceback.format_exc())
        return error


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the worker's
    # The pipes get new numbers, so that nothing that a bot prints or reads can touch them.
    tasks, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(kind: str, value: object = None) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    try:
        reply("ready", package_digest())
        when_compiling(lambda: reply("compiling"))
        while True:
            reply("done", pickle.dumps(_outcome(pickle.load(tasks))))
    except (EOFError, BrokenPipeError):
        sys.stderr.flush()
        os._exit(0)  # a bot's own threads must not keep it alive


if __name__ == "__main__":
    main()
