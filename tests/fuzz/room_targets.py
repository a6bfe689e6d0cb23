"""A target for each parser of the room's own: saves, addresses, the bodies of requests and sockets' handshakes."""

import asyncio
import json
from contextlib import contextmanager, suppress
from random import Random
from types import SimpleNamespace
from uuid import UUID

import msgspec
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict
from pydantic import ValidationError

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.reading import History, Refused
from sidepot.history.text import decode
from sidepot.play import Player, Sitting
from sidepot.play.live import clock
from sidepot.play.scene import scene
from sidepot.play.tournament.room import saved
from sidepot.play.tournament.state import Hosting, TournamentState
from sidepot.solver.preflop.solution import read_line
from sidepot.web.core.limits.sizes import SmallJson
from sidepot.web.core.live.sockets import Sockets
from sidepot.web.play.friends import answers
from sidepot.web.play.friends.api import Command
from sidepot.web.play.friends.feed import FEED
from sidepot.web.play.friends.visits import Visit
from sidepot.web.play.saves import files
from sidepot.web.play.tournaments.answers import describe
from sidepot.web.play.tournaments.api import NewTournament, TournamentRequest
from sidepot.web.play.tournaments.attendance import Attendance
from sidepot.web.study.charts import forms, strip
from sidepot.web.study.charts.links import chart_query
from sidepot.web.study.notepad.phh.annotations import Annotations
from sidepot.web.study.tracker.forms import ReportForm
from tests import kit
from tests.fuzz.kit import target
from tests.play.live.kit import Evening
from tests.play.tournament.kit import Floor

_ID = UUID(int=1)


def _saves():
    random = Random(1)
    for game, bots in [("nlhe", ["tight", "weak"]), ("lhe", ["chump"]), ("draw", ["mirror"]), ("nlhe", ["pro"])]:
        sitting = Sitting.start([Player("You"), *map(Player.of_bot, bots)], game, seed=3)
        for _ in range(4):
            yield files.write("Friday", sitting.to_json())
            if not sitting.game_over:
                sitting = _played_on(sitting, random)


def _played_on(sitting, random):
    if sitting.hand_over:
        return sitting.next_hand()
    return sitting.act(sitting.actor, kit.random_action(sitting.view(sitting.actor), random))


@target(_saves)
def saves(data):
    name, sitting = files.read(data)
    if isinstance(sitting, Sitting):
        assert files.read(files.write(name, sitting.to_json()))[1].hand == sitting.hand
        scene(sitting, 0)
        if not sitting.game_over and any(player.bot is None for player in sitting.players):
            _played_on(sitting, Random(1))


def _saved(floor):
    return files.write("Friday", saved.save(floor.tournament, floor.table_of("You"), floor.now).to_json())


def _tournament_saves():
    late = {"level_minutes": 3, "late_levels": 2, "re_entries": 1, "break_every": 1, "payouts": (70, 30)}
    for terms in {}, {"stack": 60, "ante_from": 1}, late:
        floor = Floor("You", ["chump"] * 4, seats=3, **terms).settle()
        yield _saved(floor)
        yield _saved(floor.act("You", "fold").wait().wait())


@target(_tournament_saves)
def tournament_saves(data):
    _, save = files.read(data)
    if isinstance(save, saved.SavedTournament):
        floor = Floor("You", ["chump"])
        floor.tournament, table = saved.restore(save, Hosting("id", pause=4), floor.now, floor.random)
        floor.tables = {save.person.table: table}
        _play_a_little(floor.change())
        # One that is at the very limit of its counts is played past it.
        has_room = max(save.seconds, save.level, *(table.hands for table in save.tables)) < 10**7
        if has_room and save.person.name == "You" and floor["You"].stack and not floor.tournament.over:
            _require_accepted(files.read, _saved(floor))


def _require_accepted(read, *arguments):
    try:
        return read(*arguments)
    except SidepotError as refusal:
        raise AssertionError("what sidepot wrote was refused") from refusal


def _play_a_little(floor):
    for _ in range(6):
        if floor.dues:
            floor.wait()
        elif floor.to_act and not floor.tournament.paused:
            floor.act(floor.to_act[0], "fold")
    assert TournamentState.from_text(floor.tournament.to_text()) == floor.tournament
    msgspec.json.encode(describe(Attendance(_ID, floor.tournament, 0, None), floor.now))


def _body(schema, data):
    """As the API reads it."""
    try:
        return schema.model_validate(SmallJson().parse_body(SimpleNamespace(body=data)))
    except (msgspec.DecodeError, UnicodeError, ValidationError):
        raise InvalidError("422") from None


def _lines(*bodies):
    return "\n".join(map(json.dumps, bodies))


_TERMS = {"game": "nlhe", "seats": 3, "stack": 500, "buy_in": 7, "big_blind": 20, "ante_from": 1, "payouts": [70, 30]}
_TERMS |= {"break_every": 1, "break_minutes": 2.5, "late_levels": 2, "re_entries": 1, "level_minutes": 1.5}
_ASKED = [{"do": "pause", "on": True}, {"do": "pause", "on": False}, {"do": "remove", "player": 1}, {"do": "resign"}]
_ASKED += [{"do": "start"}, {"do": "re_enter"}, {"do": "watch", "table": 1, "on": True}, {"do": "invite", "on": True}]


@target(lambda: [_lines(_TERMS, *_ASKED[:4]), _lines({"game": "draw", "level_hands": 1, "stack": 4}, *_ASKED[4:])])
def tournament_bodies(data):
    """Its terms, and then a command of the host's on each line."""
    terms, *commands = data.split(b"\n")[:20]
    floor = Floor("Ann Bob", ["chump"] * 2, **msgspec.structs.asdict(_body(NewTournament, terms).as_structure()))
    _play_a_little(floor)
    for line in commands:
        with suppress(SidepotError):
            floor.ask("Ann", _body(TournamentRequest, line).root)
    _play_a_little(floor)


_OF_PLAYERS = [{"do": "act_ahead", "version": 3, "action": "call", "chips": 10}, {"do": "say", "text": "Hi"}]
_OF_PLAYERS += [{"do": "top_up", "to": 900}, {"do": "prefer", "post": True, "straddle": True, "run_twice": True}]
_OF_PLAYERS += [{"do": "sit_out", "on": True}, {"do": "show", "hand": 1}, {"do": "leave"}, {"do": "sit", "seat": 4}]
_OF_HOSTS = [{"do": "change", "small_blind": 1, "big_blind": 2, "ante": 3, "stack": 50, "clock": 9}, {"do": "pause"}]
_OF_HOSTS += [{"do": "seat_bot", "bot": "chump", "seat": 5}, {"do": "mute", "member": 1}, {"do": "pause", "on": False}]
_OF_HOSTS += [{"do": "remove", "member": 2}, {"do": "hand_over", "member": 1}]


@target(lambda: [_lines(*_OF_PLAYERS), _lines(*_OF_HOSTS), _lines({"do": "invite", "on": True}, {"do": "end"})])
def table_commands(data):
    """One of the host's on each line. Then the clock plays on into the next hand."""
    evening = Evening("Ann Bob Cy").start()
    for command in [_body(Command, line).root for line in data.split(b"\n")[:20]]:
        with suppress(SidepotError):
            evening.do("Ann", command)
    for _ in range(6):
        if clock.due_at(evening.table) is not None:
            _require_accepted(evening.wait)
    msgspec.json.encode(answers.describe(Visit(_ID, evening.table, 0, None), evening.now, for_page=True))
    assert sum(member.stack - member.brought for member in evening.table.members) == 0


def _query(data):
    try:
        return QueryDict(data)
    except TooManyFieldsSent:
        raise InvalidError("400") from None


_ADDRESSES = ["seats=3&stacks=8,,30.5&stack=20bb&ante=0.1&payouts=50,30&sizes=shove&line=allin,call&hand=AhKd"]
_ADDRESSES += ["game=nlhe&seats=9&big_blind_ante=1&straddle=2&rake=5%&rake_cap=4&line=fold,call&raise=7.5&hand=aks"]


@target(lambda: _ADDRESSES)
def chart_addresses(data):
    """Each leads to the page's own address for it, which must say the same."""

    def read(fields):
        return (table := forms.table_in(fields)), read_line(table, forms.line_in(fields)), forms.square_in(fields)

    table, line, hand = read(_query(data))
    again = _require_accepted(read, QueryDict(chart_query(table, strip.names_of(table, line), hand)))
    assert again[1:] == (line, hand)


_FILTERS = ["first=2024-01-31&last=2024-02-01&since=0&until=1700000000&size=6&game=nlhe&site=GGPoker&position=BTN"]
_FILTERS += ["kind=cash&unit=bb&hand=AKs&showdown=true&raked=1&statistic=vpip&did=false&leak=open.tight&order=wins"]


@target(lambda: _FILTERS)
def tracker_addresses(data):
    ReportForm(_query(data)).filter()


_KEPT = "_note = 'Hm'\n_counted = false\n_kept_at = 2024-05-01T10:00:00+02:00\n_bots = ['', 'weak']\n"
_KEPT += "_bot_versions = [-1, 2]\n_losses = [['open.tight', 1.5]]\n_opponent_notes = [['p0123456789abcdef', 'B', 'x']]"


@target(lambda: [f"{next(iter(sorted(kit.CASES.glob('ok-*.phh')))).read_text('utf-8')}\n{_KEPT}"])
def notepad_exports(data):
    for played in History(decode(data)):
        if isinstance(played, Refused):
            raise played.error
        known = Annotations.read(played.user_fields)
        assert Annotations.read(known.user_fields()) == known


class _Hub:
    """Lets everyone in."""

    @contextmanager
    def watching(self, watcher):
        watcher.deliver(b"{}")
        yield


_HANDSHAKE = f"/api/tables/{_ID}/live?since=3,4&display\nhost: localhost\n"


@target(
    lambda: [
        f"{_HANDSHAKE}origin: http://localhost\ncookie: a=b; sidepot_session=abc\n\nfold",
        f"{_HANDSHAKE}authorization: Bearer abc\n\n{{}}",
    ]
)
def sockets(data):
    """The address, the headers, a blank line and a message. A ping is left out, since its answer takes a second."""
    head, _, message = data.partition(b"\n\n")
    address, *headers = head.split(b"\n")
    path, _, query = address.partition(b"?")
    scope = {"type": "websocket", "scheme": "ws", "path": path.decode("latin-1"), "query_string": query}
    scope |= {"headers": [header.partition(b": ")[::2] for header in headers]}
    scope |= {"extensions": {"websocket.http.response": {}}}
    text = message.decode(errors="replace").replace("ping", "")
    heard, sent = [{"type": "websocket.receive", "text": text}, {"type": "websocket.connect"}], []

    async def receive():
        return heard.pop()

    async def send(message):
        sent.append(message)

    asyncio.run(Sockets([FEED], _Hub())(scope, receive, send))
    if "status" in sent[0]:
        raise InvalidError(str(sent[0]["status"]))
    assert sent[-1]["code"] == 1008
