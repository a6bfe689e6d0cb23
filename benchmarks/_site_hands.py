"""As many hands as are wanted from each site: its few samples, again and again under new numbers and names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from sidepot.arena.acpc.notation import write_action
from sidepot.cards.card import write_cards
from sidepot.history.files import paths_in, read_path
from sidepot.history.played import Played
from sidepot.history.reading import History
from sidepot.history.sites import SITES, first_site, split_hands
from sidepot.history.text import read_text

HERO = "Hero"
_NAMES = ["PokerStars", "GGPoker", "Winamax", "888poker", "partypoker", "WPN", "WPN, old", "Ignition", "iPoker"]
_NAMES += ["Poker Now", "Open Hand History", "ACPC"]
_CASTS = 50  # sets of opponents' names


class Sample(NamedTuple):
    text: str
    hands: int  # that can be read
    names: re.Pattern[str]  # of the opponents


def samples_by_site(folder: Path) -> dict[str, list[Sample]]:
    texts = [read_text(path) for part in ("pokerstars", "sites") for path in paths_in(folder / part)]
    found = defaultdict(list)
    for text in [*texts, _acpc_log(folder / "pluribus.phhs")]:
        if site := first_site(text):
            name = _NAMES[SITES.index(site)]
            parts = [text] if name == "Poker Now" else [hand for own, hand in split_hands([text], site) if own]
            found[name] += filter(None, map(_sample, parts))
    return {name: found[name] for name in _NAMES}


def copies(samples: list[Sample], hands: int) -> Iterator[str]:
    """Whole samples, until they hold at least that many hands."""
    numbers, header = count(1), first_site(samples[0].text).header

    def renumbered(found: re.Match[str]) -> str:
        return found[0].replace(found["number"] or "\0", re.sub(r"\d.*", str(next(numbers)), found["number"] or ""))

    for copy in count():
        for sample in samples:
            text = re.sub(r'("game_number": ")\d+', rf"\g<1>{next(numbers)}", header.sub(renumbered, sample.text))
            yield sample.names.sub(rf"\g<0>{copy % _CASTS}", text).strip() + "\n\n\n"
            if (hands := hands - sample.hands) <= 0:
                return


def _sample(text: str) -> Sample | None:
    """Most samples were only watched, and would be spared a hero's statistics. The first to act is named Hero."""
    if not (hands := [hand for hand in History(text) if isinstance(hand, Played) and hand.hand.state.history]):
        return None
    state = hands[0].hand.state
    if hands[0].origin.hero is None and HERO not in state.setup.players:
        text = text.replace(state.setup.players[state.history[0][1]], HERO)
    names = {name for hand in hands for name in hand.hand.state.setup.players if re.fullmatch(r"\w{5,}", name)}
    return Sample(text, len(hands), re.compile(rf"\b(?:{'|'.join(sorted(names - {'Dealer'})) or '(?!)'})\b"))


def _acpc_log(pluribus: Path) -> str:
    """Pluribus's hands that have no all-in, since the log's stacks are deeper."""
    lines = []
    for number, (_, _, played) in enumerate(islice(read_path(pluribus), 300)):
        state = played.hand.state
        board = [write_cards(cards) for cards in (state.board[:3], state.board[3:4], state.board[4:]) if cards]
        betting = [""] * (len(board) + 1)
        for street, _, action in state.history:
            betting[street] += write_action(action, state, street)
        cards = "/".join(["|".join(map(write_cards, played.hand.holes)), *board])
        results, names = "|".join(map(str, played.results)), "|".join(state.setup.players)
        if "r10000" not in "".join(betting):
            lines.append(f"STATE:{number}:{'/'.join(betting)}:{cards}:{results}:{names}\n")
    return "".join(lines)
