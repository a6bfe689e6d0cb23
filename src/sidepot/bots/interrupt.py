"""Ends the thread of a bot that has overrun its clock."""

import ctypes
import threading

_AGAIN = 0.05  # seconds


def interrupt(thread: threading.Thread) -> None:
    """It ends at its next line of Python. A call that blocks must return first, and till then costs no processor."""

    def insist() -> None:
        while thread.is_alive():  # a bare `except:` may swallow one try
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
            thread.join(_AGAIN)

    threading.Thread(target=insist, daemon=True).start()
