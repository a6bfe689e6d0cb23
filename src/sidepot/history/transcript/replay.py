"""A transcript, played through the rules."""

import re

from msgspec.structs import replace

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.origin import Origin, Tournament
from sidepot.history.phh.actions import ActionError
from sidepot.history.played import Played
from sidepot.history.transcript.audit import audit
from sidepot.history.transcript.model import Transcript
from sidepot.history.transcript.playing import Replayer
from sidepot.history.transcript.seating import set_up
from sidepot.rules import Setup

_MOST_CHAIRS = 10


def replay(transcript: Transcript) -> Played:
    """Raises where the hand breaks the rules, or the site paid otherwise than they do."""
    setup = set_up(transcript)
    replayer = Replayer(setup, transcript)
    for number, action in enumerate(transcript.actions, 1):
        try:
            replayer.do(action)
        except SidepotError as error:
            raise ActionError(number, action.text, _with_names(error, setup)) from None
    try:
        replayer.finish()
    except SidepotError as error:
        raise InvalidError(_with_names(error, setup)) from None
    hand, recorded = audit(replayer, transcript)
    stacks = tuple([transcript.stacks[name] for name in setup.players])
    origin = _origin(transcript, hand.state.setup, replayer.bomb_pot)
    played = Played(hand, origin, recorded, stacks if stacks != setup.stacks else ())
    if (small := transcript.header.small_blind) and small != played.stakes[0]:
        return played._replace(origin=replace(played.origin, small_blind=small))
    return played


def _origin(transcript: Transcript, setup: Setup, bomb_pot: bool) -> Origin:
    header, players = transcript.header, setup.players
    heroes = [transcript.hero] if transcript.hero in players else list(transcript.dealt)
    return Origin(
        hero=players.index(heroes[0]) if len(heroes) == 1 else None,
        site=header.site,
        number=header.number,
        played_at=header.played_at,
        table=transcript.table,
        event=header.tournament.title if header.tournament else "",
        currency=header.currency,
        table_size=transcript.table_size if len(players) <= transcript.table_size <= _MOST_CHAIRS else 0,
        anonymous=header.anonymous,
        drops=min(transcript.drops, setup.rake),
        cashed_out=tuple([seat for seat, name in enumerate(players) if name in transcript.cashed_out]),
        tournament=header.tournament and _with_bounties(header.tournament, transcript, players),
        bomb_pot=bomb_pot,
    )


def _with_bounties(tournament: Tournament, transcript: Transcript, players: tuple[str, ...]) -> Tournament:
    heads, won = (
        tuple([sums.get(name, 0) for name in players]) if sums else ()
        for sums in (transcript.bounties, transcript.bounties_won)
    )
    return replace(tournament, bounties=heads, bounties_won=won)


def _with_names(error: SidepotError, setup: Setup) -> str:
    """The file knows no p1 and p2."""
    names = {f"p{seat + 1}": name for seat, name in enumerate(setup.players)}
    return re.sub(r"\bp\d+\b", lambda seat: names.get(seat[0], seat[0]), str(error))
