"""An evening at a live table, in a line or two: `Evening("Ann Bob Cy").start().play("fold, call, check")`."""

from random import Random

from sidepot.play.live import clock, host, house, players, reducer
from sidepot.play.live.table import HouseRules
from sidepot.rules import Action, Stakes


class Evening:
    """The first name is the host's. Blinds are 5 and 10, and stacks 1,000."""

    def __init__(self, names, bots=(), seed=1, **terms):
        first, *others = names.split()
        self.now, self.random = 0.0, Random(seed)
        terms = HouseRules(**{"game": "nlhe", "chairs": 6, "stakes": Stakes(5, 10), "stack": 1000} | terms)
        self.table = reducer.open_table(terms, first, bots, house.new_deck(self.random), self.now)
        for name in others:
            self.join(name)

    def __getitem__(self, name):
        return next(member for member in self.table.members if member.name == name)

    @property
    def state(self):
        return self.table.deal.hand.state

    @property
    def dealt_in(self):
        return set(self.state.setup.players)

    @property
    def forced_bets(self):
        setup = self.state.setup
        paid = map(sum, zip(setup.blinds, setup.posts or [0] * len(setup.blinds), strict=True))
        return {name: chips for name, chips in zip(setup.players, paid, strict=True) if chips}

    @property
    def news(self):
        return [line.text for line in self.table.lines]

    def join(self, name, watch=False):
        self.table = reducer.join(self.table, name, self.now, watch=watch)
        return self

    def do(self, name, command):
        self.table = reducer.apply(self.table, self[name].id, command, self.now)
        return self

    def start(self):
        start = host.Start(self.table.version, house.new_deck(self.random))
        return self.do(self.table.members[self.table.host].name, start)

    def play(self, actions):
        for words in actions.split(","):
            verb, *amount = words.split()
            view = self.table.deal.hand.view_to_act()
            action = {"fold": Action.fold(), "all-in": view.raise_near(10**9)}.get(verb, Action.call())
            action = Action.raise_to(int(amount[0])) if amount else action
            self.do(self.table.actor.name, players.TakeTurn(self.table.version, action))
        return self

    def wait(self):
        """Until the next thing that is due has happened."""
        self.now = max(self.now, clock.due_at(self.table))
        due = house.what_is_due(self.table, self.now, self.random)
        self.table = reducer.apply_for_house(self.table, due, self.now)
        return self

    def next_hand(self):
        """Everyone folds to the big blind, and the next hand is dealt."""
        while self.table.playing:
            self.wait() if self.table.actor.bot else self.play("fold")
        return self.wait()
