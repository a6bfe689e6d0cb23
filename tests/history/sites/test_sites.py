import re

from sidepot.history.reading import History
from sidepot.history.sites import SITES
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import ActionLine, HandHeader, Post, Transcript
from sidepot.rules import GAMES

WALK = re.compile(r"Walk (?P<number>\d+): (\w+) folds to (\w+), who collects (\d+)")


def transcribe_walk(text):
    number, small, big, collected = WALK.match(text).groups()
    return Transcript(
        HandHeader("Walks", number, GAMES["nlhe"], big_blind=10),
        chairs={1: small, 2: big},
        stacks={small: 100, big: 100},
        posts=[Post(small, "small blind", 5), Post(big, "big blind", 10)],
        actions=[ActionLine(text, small, "fold")],
        collected={big: int(collected)},
        total=10,
    )


def test_a_new_site_only_transcribes_and_its_hands_are_replayed_and_audited(monkeypatch):
    monkeypatch.setattr("sidepot.history.sites.SITES", [*SITES, Site(WALK, transcribe_walk)])

    sound, overpaid = History("Walk 7: Ann folds to Bo, who collects 10\nWalk 8: Bo folds to Ann, who collects 15")

    assert (sound.origin.site, sound.origin.number) == ("Walks", "7")
    assert dict(zip(sound.hand.state.setup.players, sound.hand.state.stacks, strict=True)) == {"Ann": 95, "Bo": 105}
    assert str(overpaid) == 'hand 2 (#8): "Ann" is said to collect 15, but wins 10 by the rules'
