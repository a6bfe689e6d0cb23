"""Tournaments in a line or two. `Field` gives hands' results by name, and `Floor` plays them at live tables."""

from random import Random

from sidepot.play.live import clock, house, players, reducer
from sidepot.play.tournament import entries, hands
from sidepot.play.tournament.room import bot_tables, floor
from sidepot.play.tournament.state import Hosting
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Action


def structure_of(**terms):
    """Stacks of 1,000, and blinds of 10 and 20 that stay so for long."""
    length = {} if "level_minutes" in terms else {"level_hands": 100}
    return TournamentStructure(**{"stack": 1000, "big_blind": 20} | length | terms)


class _InOrder:
    def sample(self, entrants, _):
        return list(entrants)


class Field:
    """P0, P1 and so on, dealt round the tables: with two tables the even ones are at table 1."""

    def __init__(self, size, capacity=None, bot=None, **terms):
        self.tournament, self.deals = entries.open_tournament(structure_of(**terms), capacity or size), {}
        for number in range(size):
            entries.enter(self.tournament, f"P{number}", bot)
        entries.start(self.tournament, _InOrder())
        hands.settle(self.tournament)

    def __getitem__(self, name):
        return next(entrant for entrant in self.tournament.entrants if entrant.name == name)

    @property
    def sizes(self):
        return [table.size for table in self.tournament.tables.values()]

    @property
    def due(self):
        return sorted(table.number for table in hands.due_tables(self.tournament))

    @property
    def results(self):
        return {one.name: (one.place, one.prize) for one in self.tournament.entrants if one.place}

    @property
    def news(self):
        return [line.text for line in self.tournament.news]

    def deal(self, number=1):
        assert number in self.due
        table = self.tournament.tables[number]
        self.deals[number] = deal = hands.next_hand(self.tournament, table, house.new_deck(Random(1)))
        hands.begin(self.tournament, table, deal)
        return deal

    def blinds(self, number=1):
        """Deals, and says who posts what."""
        setup = self.deal(number).hand.state.setup
        return {name: chips for name, chips in zip(setup.players, setup.blinds, strict=True) if chips}

    def finish(self, number=1, out="", to=None, **moved):
        """The chips of those who are `out`, and those `moved` from others, go `to` the first who is left."""
        stacks = {place.name: place.stack for place in self.deals[number].seats}
        lost = {name: stacks[name] for name in out.split()} | moved
        winner = to or min(name for name in stacks if name not in lost)
        for name, chips in lost.items():
            stacks[name] -= chips
            stacks[winner] += chips
        hands.finish(self.tournament, self.tournament.tables[number], list(stacks.values()))
        return self

    def play(self, number=1, **result):
        self.deal(number)
        return self.finish(number, **result)


class Floor:
    """What a room does with a tournament, with no database. The first name is the host's."""

    def __init__(self, names, bots=(), seed=1, capacity=None, clock=30, pause=4, stays=False, **terms):
        people, self.now, self.random, self.tables = names.split(), 1000.0, Random(seed), {}
        alone = len(people) == 1 and not capacity
        hosting = Hosting("id", alone=alone, clock=0 if alone else clock, pause=pause)
        size = capacity or len(people) + len(bots)
        self.tournament = entries.open_tournament(structure_of(**terms), size, self.now, hosting)
        for name in people:
            entries.enter(self.tournament, name).stays = stays
        for bot in bots:
            entries.enter(self.tournament, bot, bot)
        self.change(lambda tournament: entries.start(tournament, self.random))

    def __getitem__(self, name):
        return next(entrant for entrant in self.tournament.entrants if entrant.name == name)

    def table_of(self, name):
        return self.tables[self[name].table]

    def member(self, name):
        return next(member for member in self.table_of(name).members if member.entrant == self[name].id)

    def change(self, step=None):
        tournament = self.tournament.next_version(self.now)
        if step:
            step(tournament)
        self.tables |= floor.walk(tournament, self.tables.get, self.random)
        self.tournament = tournament
        return self

    def ask(self, name, command):
        return self.change(lambda tournament: command.run(tournament, tournament.entrants[self[name].id], self.random))

    def do(self, name, command):
        self.tables[self[name].table] = reducer.apply(self.table_of(name), self.member(name).id, command, self.now)
        return self

    def act(self, name, verb):
        table = self.table_of(name)
        view = table.deal.hand.view_to_act()
        action = {"fold": Action.fold(), "call": Action.call(), "all-in": view.raise_near(10**9)}[verb]
        if view.kind != "bet":
            action = Action.discard() if view.kind == "discard" else Action.face("straight")
        return self.do(name, players.TakeTurn(table.version, action))

    @property
    def to_act(self):
        return [table.actor.name for table in self.tables.values() if table.actor and not table.actor.bot]

    @property
    def dues(self):
        """The tournament's is under 0."""
        dues = {number: clock.due_at(table) for number, table in self.tables.items()}
        dues[0] = floor.due_at(self.tournament)
        return {number: due for number, due in dues.items() if due is not None}

    def wait(self):
        """Until the next thing that is due has happened."""
        dues = self.dues
        number = min(dues, key=dues.get)
        self.now = max(self.now, dues[number])
        if not number:
            return self.change(lambda tournament: bot_tables.play_next(tournament, self.random))
        if (due := house.what_is_due(self.tables[number], self.now, self.random)) is None:
            return self.change()
        self.tables[number] = reducer.apply_for_house(self.tables[number], due, self.now)
        return self

    def until(self, condition, verb=None):
        """Everyone takes this action meanwhile, or with none leaves it to the clock."""
        for _ in range(20_000):
            if condition():
                return self
            self.act(self.to_act[0], verb) if verb and self.to_act else self.wait()
        raise AssertionError("it never came to that")

    def settle(self):
        """Until only a person can move it."""
        return self.until(lambda: not self.dues)
