"""The rules page's pictures. Only the cards are written here: names and winners come from the evaluator."""

from dataclasses import dataclass

from sidepot.cards.card import Cards, parse_cards
from sidepot.cards.ranking import ANY_FIVE, Ranking
from sidepot.cards.value import RANK_NAMES, HandValue, evaluate

_RANKINGS = {
    "As Ks Qs Js Ts": "Five in a row, in one suit",
    "Qc Qd Qh Qs 7d": "Four of one rank",
    "9c 9d 9s 4h 4c": "Three of one rank, two of another",
    "Kh Jh 8h 5h 2h": "Five of one suit",
    "Tc 9d 8s 7h 6c": "Five in a row; an ace is high or low",
    "7c 7d 7s Kh 3c": "Three of one rank",
    "Jc Jh 5d 5s Ac": "The higher pair counts first",
    "Ad As Tc 6h 3s": "Two of one rank",
    "Ac Qd 9s 6h 2c": "None of the above",
}
# A title, the board, and two players' cards.
_KICKERS = (
    ("The kicker decides", "Ah 9c 7d 4s 2h", "As Kd", "Ac Qh"),
    ("Even the last one counts", "Kd Kc Ah 5s 2d", "Qs 9h", "Qc 8d"),
    ("A sixth card never does", "As Ad Kh Qc 9s", "Ah 7c", "Ac 3d"),
    ("Two pair leaves one kicker", "Jc Jd 8h 8s 3c", "4d 4h", "Ks 2d"),
)
_BY_GAME = {
    "plo": (
        "Four hearts on the board, and one in the hand, make no flush",
        "Kh 9h 6h 2h Jc",
        "Ah As 7d 3c",
        "5h 4h Qs 8d",
    ),
    "draw": ("With equal pairs, the other three cards decide", "", "Ts Td Ac 7h 3s", "Th Tc Kd Qs 9c"),
}


@dataclass(frozen=True, slots=True)
class Contender:
    hole: Cards
    hand: HandValue
    result: str  # "Wins", "Loses" or "Splits"


@dataclass(frozen=True, slots=True)
class Showdown:
    title: str
    board: Cards
    contenders: tuple[Contender, ...]

    @property
    def reason(self) -> str:
        loser, winner = sorted(player.hand for player in self.contenders)
        if winner.category != loser.category:
            return f"{winner.category.capitalize()} beats {loser.category}."
        for high, low in zip(winner.best, loser.best, strict=True):
            if high.rank != low.rank:
                return f"The {RANK_NAMES[high.rank]} beats the {RANK_NAMES[low.rank]}."
        return "The five that play are equal, so the pot is split."


def rankings() -> list[tuple[HandValue, str]]:
    """Best first, each with its meaning."""
    return sorted(((evaluate(cards), meaning) for cards, meaning in _RANKINGS.items()), reverse=True)


def kickers() -> list[Showdown]:
    return [_showdown(ANY_FIVE, *example) for example in _KICKERS]


def example_of(key: str, ranking: Ranking) -> Showdown | None:
    """For a game whose hands are made differently from hold'em's."""
    return _showdown(ranking, *_BY_GAME[key]) if key in _BY_GAME else None


def _showdown(ranking: Ranking, title: str, board: str, *holes: str) -> Showdown:
    shared, own = parse_cards(board) if board else (), [parse_cards(hole) for hole in holes]
    hands = ranking.compare(own, shared)
    best = max(hands)
    won = "Wins" if hands.count(best) == 1 else "Splits"
    results = (won if hand == best else "Loses" for hand in hands)
    return Showdown(title, shared, tuple(map(Contender, own, hands, results)))
