"""The pages of the Study area. A page listed here is on its front page, in its tabs and in the menu."""

from typing import NamedTuple

from django.urls import reverse


class Room(NamedTuple):
    route: str
    title: str
    about: str
    cards: str  # its emblem

    @property
    def address(self) -> str:
        return reverse(self.route)


OWN_HANDS = (
    Room("notepad:list", "Notepad", "Every hand you have played. Replay it, review it, and add a note.", "Ah Kh"),
    Room("progress:home", "Progress", "Your winnings, your statistics, and the leaks that cost you most.", "8s 9s Ts"),
    Room("notepad:opponents", "Opponents", "How each of them plays, with your own notes.", "Jc Qd Ks"),
    Room("imports:home", "Import", "Bring in your hands from PokerStars, GGPoker and other sites.", "5h 5c"),
    Room("tracker:home", "Tracker", "Results in money, sessions, and 24 statistics beside sound play’s.", "Qh Qs"),
)
PRACTICE = (
    Room("drills:home", "Drills", "Your mistakes come back as puzzles. Or practise one skill at a time.", "7d 2c"),
    Room("charts:home", "Charts", "Which hands to play before the flop, from any seat at any table.", "Ac Qc"),
    Room("solver:home", "Solver", "How perfect players would play one spot, or many flops.", "Td 9d 6h"),
    Room("equity", "Calculator", "The chances of any hand or range against any other.", "As Ad"),
    Room("icm", "ICM", "What each stack in a tournament is worth in prizes.", "Ks Qs Js"),
)
GROUPS = {"Your hands": OWN_HANDS, "Practice and theory": PRACTICE}
ROOMS = OWN_HANDS + PRACTICE
