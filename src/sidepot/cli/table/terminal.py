"""The table in a terminal: frames out, typed actions in."""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from sidepot.bots import find_bot
from sidepot.cards.card import parse_cards
from sidepot.cli.output import card_faces, coloured, console, table
from sidepot.cli.table.typed import menu, read_action
from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.history.phh.journal import Journal
from sidepot.play import Scene, Sitting, scene, warm_up
from sidepot.play.frames import Frame
from sidepot.play.news import stakes_in_words
from sidepot.play.scene import Choices
from sidepot.play.thinking import think_for
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View

CHAIR = 0
PAUSE = 0.35  # seconds, whatever the bot holds
_STYLES = {"fold": "dim", "muck": "dim", "gather": "dim", "blinds": "dim", "raise": "bold", "award": "bold green"}
_LATELY = 5  # hands


class Terminal:
    def __init__(self, out: Path | None) -> None:
        self.screen = console()
        self.journal = Journal(out) if out else None
        self.told = 0
        self.hinted_in: int | None = None  # the number of the last hand with a hint

    def play(self, sitting: Sitting) -> None:
        bots = [find_bot(player.bot) for player in sitting.players if player.bot]
        threading.Thread(target=warm_up, args=(bots, sitting.table.game)).start()
        self.screen.print("Type what stands in the brackets and press Enter, h for a hint, or q to leave.", style="dim")
        try:
            while True:
                seen = scene(sitting, CHAIR)
                think_for(sitting, hinted=self.hinted_in is not None and seen.hand_number - self.hinted_in <= _LATELY)
                self._tell(sitting, seen)
                sitting = self._turn(sitting, seen, seen.legal) if seen.legal else self._between_hands(sitting, seen)
        except (EOFError, KeyboardInterrupt):
            self.screen.print(f"\nYou leave with {sitting.stacks[CHAIR]:,} chips.")

    def _tell(self, sitting: Sitting, seen: Scene) -> None:
        if not self.told:
            stakes = stakes_in_words(sitting.table.game, sitting.table.stakes)
            self.screen.print()
            self.screen.rule(Text(f"Hand {seen.hand_number} · {seen.game_name} · {stakes}"), style="green")
        for frame in seen.frames[self.told :]:
            if frame.log:
                if self.screen.is_terminal and frame.chair != CHAIR and not frame.places[CHAIR].folded:
                    time.sleep(PAUSE)
                self.screen.print(coloured(frame.log, _STYLES.get(frame.kind, "")))
        self.told = len(seen.frames)

    def _show_table(self, seen: Scene, frame: Frame) -> None:
        rows = table("", "Player", ">Stack", ">Bet", "Cards", "")
        for chair in seen.deal_order:
            player, place = seen.chairs[chair], frame.places[chair]
            note = "folded" if place.folded else frame.made if chair == CHAIR else "all-in" if place.all_in else ""
            cards = card_faces(parse_cards(place.cards, unknown=True))
            style = "dim" if place.folded else "bold" if chair == CHAIR else ""
            drew = "" if place.drew is None or place.folded else f"drew {place.drew}"
            note = ", ".join(
                filter(None, [note, drew, "" if place.folded else place.face.replace("straight", "straight face")])
            )
            bet = f"{place.bet:,}" if place.bet else ""
            rows.add_row(player.position, player.name, f"{place.stack:,}", bet, cards, note, style=style)
        self.screen.print("", rows, sep="\n")
        board = ["  Board", card_faces(parse_cards(frame.board))] if frame.board else []
        self.screen.print(Text(f" Pot {frame.pot:,}", "bold"), *board)

    def _turn(self, sitting: Sitting, seen: Scene, legal: Choices) -> Sitting:
        self._show_table(seen, seen.frames[-1])
        view = sitting.hand.view_to_act()
        while True:
            try:
                typed = self._ask(menu(legal))
                if typed in ("h", "hint") and legal.kind != "face":
                    self._hint(view, sitting)
                    continue
                action = read_action(typed, legal, view)
                view.require_legal(action)
            except SidepotError as error:
                self._explain(error)
                continue
            free = action == Action.fold() and not legal.to_call
            if not free or self._ask("You can check for free. Fold anyway? (y/n)") in ("y", "yes"):
                return sitting.act(CHAIR, action)

    def _hint(self, view: View, sitting: Sitting) -> None:
        if self.hinted_in is None:
            self.screen.print(
                "The coach is warming up. The first hints after an install can take a minute.", style="dim"
            )
        self.hinted_in = sitting.table.number

        from sidepot.cli import verdicts
        from sidepot.coach.advice import hint

        said = hint(view, sitting.opponents())
        self.screen.print(coloured(action_in_words(said.best, view), "bold green"))
        self.screen.print(verdicts.explanation(view, said))
        if notes := verdicts.caveats([said]):
            self.screen.print(coloured(notes, "dim"))

    def _review(self, sitting: Sitting) -> None:
        from sidepot.cli import verdicts
        from sidepot.coach.grades import review_hand
        from sidepot.coach.turns import view_at

        view = sitting.view(CHAIR)
        decisions = review_hand(view, sitting.opponents()) if view else []
        if not decisions:
            self.screen.print("You had no decision to make in that hand.")
        for made in sorted(decisions, key=lambda made: -made.cost_bb):
            assert view is not None
            then = view_at(view, made.event)
            street = then.state.game.streets[made.street].capitalize()
            self.screen.print(Text(f"{street}:", "bold"), verdicts.headline(then, made))
            self.screen.print(verdicts.explanation(then, made, numbers=False))

    def _between_hands(self, sitting: Sitting, seen: Scene) -> Sitting:
        if self.journal and (view := sitting.view(CHAIR)):
            self.journal.add(view)
        self.screen.print(Text("\n".join([seen.prompt, *seen.news]), "bold"))
        if seen.game_over:
            with suppress(EOFError):
                if self._ask("v to review that hand, Enter to leave") in ("v", "review"):
                    self._review(sitting)
            sys.exit(0)
        self.told = 0
        while True:
            bots = self._ask("Enter for the next hand, v to review, bots' names for new opponents, q to leave").split()
            if bots in (["v"], ["review"]):
                self._review(sitting)
                continue
            try:
                return sitting.next_hand(bots if any(len(word) > 1 for word in bots) else None)
            except (IllegalError, InvalidError) as error:
                self._explain(error)

    def _explain(self, error: SidepotError) -> None:
        self.screen.print(f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}.", style="yellow")

    def _ask(self, question: str) -> str:
        answer = " ".join(self.screen.input(Text(f"{question} > ", "cyan")).lower().split())
        if not sys.stdin.isatty():
            self.screen.print()
        if answer in ("q", "quit", "exit"):
            raise EOFError
        return answer
