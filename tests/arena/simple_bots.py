"""Bots whose results can be worked out on paper."""

import time

from sidepot import Action, Bot


class Folder(Bot):
    def decide(self, view):
        return Action.fold()


class Raiser(Bot):
    pure = True

    def decide(self, view):
        return view.raise_near(0)


class Caller(Bot):
    pure = True

    def decide(self, view):
        return Action.call()


class Coin(Bot):
    """Folds its small blind half the time, and otherwise calls everything."""

    pure = True

    def decide(self, view):
        return {Action.fold(): 0.5, Action.call(): 0.5} if view.to_call else Action.call()


class ShyCoin(Coin):
    pure = False


class Counter(Caller):
    """Fails if it ever sees the same deal twice, as it would if tables shared a memory."""

    def start_hand(self, view):
        self.started = view.hole

    def end_hand(self, view):
        self.memory = self.memory or []
        assert self.started == view.hole
        assert list(view.board) not in self.memory
        self.memory.append(list(view.board))


class Cheat(Bot):
    def decide(self, view):
        return Action.raise_to(101)


class Sleeper(Bot):
    def decide(self, view):
        time.sleep(30)


class Hoarder(Caller):
    """As Counter, but remembers on its class."""

    boards = []  # noqa: RUF012

    def end_hand(self, view):
        assert view.board not in self.boards
        self.boards.append(view.board)


class Lazy(Caller):
    def __init__(self):
        time.sleep(30)
