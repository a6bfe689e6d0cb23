"""Room time: the wall clock, less the time for which the room was down. Deadlines kept in it outlast an outage.

Whoever asks the time keeps a pulse beating in the database, and a gap in the pulse is an outage. So the time also
stands still while no clock runs, and an idle room writes nothing.
"""

from time import time

from sidepot.web.core.live.models import Pulse
from sidepot.web.core.transactions import writing

BEAT_SECONDS = 1
OUTAGE_SECONDS = 3

_last = Pulse(at=0)


def now() -> float:
    """In seconds, and the same in every process. It may write, so call it outside any transaction."""
    global _last
    pulse = _last
    # No other process can have found an outage since so recent a beat.
    while abs((wall := time()) - pulse.at) >= BEAT_SECONDS:
        pulse = _last = _beat()
    return wall - pulse.lost


def _beat() -> Pulse:
    """Gives the pulse as it is stored, which is out of date if another process has just beaten it."""
    stored, _ = Pulse.objects.get_or_create(id=1, defaults={"at": time()})
    wall = time()
    gap = wall - stored.at
    if abs(gap) < BEAT_SECONDS:
        return stored
    lost = stored.lost
    if not 0 < gap <= OUTAGE_SECONDS:  # below zero, the machine's clock was put back
        lost += gap - BEAT_SECONDS  # times up to a beat later have been given out
    with writing():
        won = Pulse.objects.filter(beats=stored.beats).update(beats=stored.beats + 1, at=wall, lost=lost)
    return Pulse(at=wall, lost=lost) if won else stored
