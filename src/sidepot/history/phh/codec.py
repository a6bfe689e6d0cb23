"""The Poker Hand History format: TOML, with one hand in a .phh file and numbered hands in a .phhs file."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeAlias

import tomli_w

from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.history.groups import PHH_GROUP, each_or_error, in_groups
from sidepot.history.origin import Origin, read_origin, write_origin
from sidepot.history.payout import collected
from sidepot.history.phh.amounts import CENTS, all_whole_chips, in_chips, in_units, scale_of, unquoted, whole_chips
from sidepot.history.phh.notation import write_event
from sidepot.history.phh.record import Record
from sidepot.history.phh.sections import hand_tables
from sidepot.history.phh.user_fields import read_details, read_user_fields, write_user_fields
from sidepot.history.played import Played
from sidepot.history.standing import STANDING_FIELDS, read_standing
from sidepot.rules import GAMES, Event, Game, Hand, Rules, Setup, State, View
from sidepot.rules.setup import MAX_CHIPS, Chips

Fields: TypeAlias = Mapping[str, Any]

_AS_JSON = json.JSONEncoder(ensure_ascii=False).encode
_BY_CODE = {game.phh_code: game for game in GAMES.values()}
_OTHER_VARIANTS = {
    "NS": "short-deck hold'em",
    "FO/8": "limit Omaha hi-lo",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud hi-lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}


def read_hands(blocks: str | Iterable[str], max_raises: int | None = None) -> Iterator[Record | SidepotError]:
    """Each hand in turn, or the reason why it can't be read: one bad hand doesn't spoil the others."""
    found = False
    for group in in_groups(hand_tables(blocks), PHH_GROUP):
        found = found or bool(group)
        yield from each_or_error(partial(read_fields, max_raises=max_raises), group)
    if not found:
        raise InvalidError("there is no hand in the file")


def read_hand(text: str) -> Record:
    """The only hand in the text."""
    hands = read_hands(text)
    if isinstance(first := next(hands), SidepotError):
        raise first
    if next(hands, None):
        raise InvalidError("expected one hand, and the file has several")
    return first


def read_fields(fields: object, max_raises: int | None = None) -> Record:
    """`max_raises` caps a limit game whose own `_max_raises` is not given."""
    if not isinstance(fields, dict):
        raise InvalidError("a hand is a table of fields")
    user_fields = read_user_fields(fields)
    fields = unquoted({name.lower(): value for name, value in fields.items()})
    if (scale := scale_of(fields)) > 1:
        fields = in_chips(fields, scale)
    if (standing := read_standing(user_fields if scale == 1 else {})).prizes:
        user_fields = {name: value for name, value in user_fields.items() if name not in STANDING_FIELDS}
    game = _game(_required(fields, "variant"))
    starting = _list(fields, "starting_stacks")
    unknown = tuple([seat for seat, stack in enumerate(starting) if stack == math.inf])
    uncapped = all_whole_chips([MAX_CHIPS if stack == math.inf else stack for stack in starting], "starting_stacks")
    cap = whole_chips(fields.get("_cap", MAX_CHIPS), "_cap")
    stacks = tuple([min(stack, cap) for stack in uncapped]) if "_cap" in fields else uncapped
    antes, forced = _by_seat(fields, "antes"), _by_seat(fields, "blinds_or_straddles")
    players = tuple(map(str, _list(fields, "players"))) if "players" in fields else _anonymous(len(stacks))
    setup = Setup(
        _rules(fields, game, max_raises),
        stacks,
        blinds=tuple([chips if chips > 0 else 0 for chips in forced]),
        antes=antes,
        players=players,
        posts=tuple(max(-chips, 0) for chips in forced) if min(forced, default=0) < 0 else (),
        trim_antes=_switch(fields, "ante_trimming_status"),
        rake=whole_chips(fields.get("_rake", 0), "_rake"),
        runs=whole_chips(fields.get("_runs", 1), "_runs"),
        people=tuple(whole_chips(seat, "_people") - 1 for seat in _list(fields, "_people"))
        if "_people" in fields
        else (),
        pot_rakes=_amounts(fields, "_pot_rakes") if "_pot_rakes" in fields else (),
        prizes=standing.prizes,
        field=standing.field,
    )
    actions = _list(fields, "actions")
    if set(map(type, actions)) - {str}:
        raise InvalidError('each of the actions must be text in quotes, like "p1 cc"')
    claimed, winnings = _results(fields, "finishing_stacks", len(stacks)), _results(fields, "winnings", len(stacks))
    origin = read_origin(fields, len(stacks))
    return Record(
        setup,
        actions,
        claimed and [claimed[seat] - (uncapped[seat] - stack) for seat, stack in enumerate(stacks)],
        origin,
        uncapped=() if stacks == uncapped else uncapped,
        scale=scale,
        user_fields=user_fields,
        details=read_details(fields, origin),
        unknown_stacks=unknown,
        # Converters write zeros where they found no winner.
        winnings=winnings if winnings and 0 < sum(map(abs, winnings)) < math.inf else None,
        open_cap=setup.rules.max_raises is not None and max_raises is None and "_max_raises" not in fields,
        open_rake="_rake" not in fields,
    )


def _results(fields: Fields, name: str, seats: int) -> list[float] | None:
    """They change nothing in the play, so absurd ones are left out."""
    amounts = fields.get(name)
    return amounts if isinstance(amounts, list) and len(amounts) == seats and all(map(_is_stack, amounts)) else None


def _is_stack(value: Any) -> bool:
    return type(value) in (int, float) and (value == math.inf or abs(value) <= 10 * MAX_CHIPS)


def _game(code: object) -> Game:
    if found := _BY_CODE.get(str(code).strip().upper()):
        return found
    known = ", ".join(f"{game.phh_code} ({game.name})" for game in GAMES.values())
    if name := _OTHER_VARIANTS.get(str(code).strip().upper()):
        known = f"it is {name}, and sidepot has {known}"
    raise InvalidError(f"the variant {quoted(code)} is not one that sidepot plays: {known}")


def _rules(fields: Fields, game: Game, max_raises: int | None) -> Rules:
    small, big = (whole_chips(_required(fields, name), name) for name in _bet_fields(game))
    if "_max_raises" in fields:
        max_raises = whole_chips(fields["_max_raises"], "_max_raises")
    elif max_raises is None or not game.structure.limited:
        max_raises = game.structure.usual_max_raises
    return Rules(game, small, big, max_raises, _switch(fields, "_faces"))


def _bet_fields(game: Game) -> tuple[str, str]:
    return ("small_bet", "big_bet") if game.structure.fixed_sizes else ("min_bet", "min_bet")


@lru_cache(maxsize=32)
def _anonymous(seats: int) -> tuple[str, ...]:
    return tuple(f"p{seat + 1}" for seat in range(seats))


def _required(fields: Fields, name: str) -> object:
    if name not in fields:
        raise InvalidError(f"the field {name} is missing")
    return fields[name]


def _list(fields: Fields, name: str) -> list[Any]:
    if not isinstance(value := _required(fields, name), list):
        raise InvalidError(f"{name} must be a list in square brackets")
    return value


def _switch(fields: Fields, name: str) -> bool:
    if not isinstance(value := fields.get(name, False), bool):
        raise InvalidError(f"{name} must be true or false")
    return value


def _amounts(fields: Fields, name: str) -> Chips:
    return all_whole_chips(_list(fields, name), name)


def _by_seat(fields: Fields, name: str) -> Chips:
    return _heads_up_reversed(_amounts(fields, name))


def _heads_up_reversed(chips: Chips) -> Chips:
    """Heads-up, PHH lists the button's forced bets first, though the button is p2."""
    return chips[::-1] if len(chips) == 2 else chips


def write_fields(state: State, events: Iterable[Event]) -> dict[str, Any]:
    setup, rules = state.setup, state.setup.rules
    forced = tuple(blind or -post for blind, post in zip(setup.blinds, setup.posts or setup.blinds, strict=True))
    fields: dict[str, Any] = {
        "variant": rules.game.phh_code,
        "ante_trimming_status": setup.trim_antes,
        "antes": list(_heads_up_reversed(setup.antes)),
        "blinds_or_straddles": list(_heads_up_reversed(forced)),
        **dict(zip(_bet_fields(rules.game), (rules.min_bet, rules.big_bet), strict=True)),
        "starting_stacks": list(setup.stacks),
        "actions": list(map(write_event, events)),
    }
    optional = {
        "players": (list(setup.players), list(_anonymous(len(setup.players)))),
        "finishing_stacks": (list(state.stacks) if state.over else None, None),
        "_max_raises": (rules.max_raises, rules.game.structure.usual_max_raises),
        "_rake": (setup.rake, 0),
        "_pot_rakes": (list(setup.pot_rakes), []),
        "_runs": (setup.runs, 1),
        "_faces": (rules.faces, False),
        "_people": ([seat + 1 for seat in setup.people], []),
        "_prizes": (list(setup.prizes), []),
        "_field": (list(setup.field) if setup.prizes else [], []),
    }
    return fields | {name: value for name, (value, usual) in optional.items() if value not in (usual, None)}


def write_hand(hand: Hand | View, number: int | None = None, origin: Origin | None = None) -> str:
    """A .phh file or, with a number, one hand of a .phhs file. A view's unseen cards are written `??`."""
    header = "" if number is None else f"[{number}]\n"
    return header + tomli_w.dumps(write_fields(hand.state, hand.events) | (write_origin(origin) if origin else {}))


def write_played(played: Played) -> str:
    """A .phh file that reads back as the same hand, with all that its own file told."""
    state = played.hand.state
    fields = write_fields(state, played.hand.events) | write_origin(played.origin) | _results_of(played)
    if played.uncapped:
        fields |= {"starting_stacks": list(played.uncapped), "_cap": max(state.setup.stacks)}
    for name in {"starting_stacks", "finishing_stacks"} & fields.keys() if played.unknown_stacks else ():
        fields[name] = [math.inf if seat in played.unknown_stacks else chips for seat, chips in enumerate(fields[name])]
    if played.scale > CENTS:
        fields = in_units(fields, played.scale)
        fields["actions"] = [write_event(event, played.scale) for event in played.hand.events]
    details = {name: value for name, value in played.details.items() if name not in fields}
    own = "".join([f"{name} = {_as_toml(value)}\n" for name, value in fields.items()])
    return own + write_user_fields({**details, **played.user_fields})


def _as_toml(value: object) -> str:
    """Numbers and times are as Python prints them. That takes a tenth of tomli_w's time."""
    if isinstance(value, str):
        return _in_quotes(value)
    if isinstance(value, list) and value and isinstance(value[0], str):
        return f"[{', '.join(map(_in_quotes, value))}]"
    return str(value).lower()


@lru_cache(maxsize=4096)
def _in_quotes(text: str) -> str:
    """Text is nearly TOML in JSON."""
    return _AS_JSON(text).replace("\x7f", "\\u007f")


def _results_of(played: Played) -> dict[str, Any]:
    state = played.hand.state
    if not state.over:
        return {}
    stacks = played.recorded_stacks or state.stacks
    winnings = [round(won + (stacks[seat] - state.stacks[seat]), 6) for seat, won in enumerate(collected(state))]
    results: dict[str, Any] = {"finishing_stacks": played.whole(stacks)}
    if min(winnings) >= 0:
        results["winnings"] = winnings
    if played.recorded_stacks:  # or what the winnings lack would be read as rake
        results["_rake"] = state.setup.rake
    return results
