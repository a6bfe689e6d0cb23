"""What changes between hands, in words: rebuys, players who are out, rising stakes, and the end of the game."""

from collections.abc import Sequence

from sidepot.play.sitting import Sitting
from sidepot.rules import Game, Stakes

_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def ordinal(number: int) -> str:
    """Such as "2nd" or "112th"."""
    return f"{number}{'th' if number % 100 in (11, 12, 13) else _ENDINGS.get(number % 10, 'th')}"


def stakes_in_words(game: Game, stakes: Stakes) -> str:
    """Such as "blinds 50/100, ante 10"."""
    small, big, ante = stakes.forced_bets(game)
    return ", ".join([f"blinds {small:,}/{big:,}"] * game.blinds + [f"ante {ante:,}"] * bool(ante))


def news(sitting: Sitting, chair: int) -> tuple[str, ...]:
    """Sentences for this chair once a hand is over. What matters most to it comes first."""
    if not sitting.hand_over or sitting.game_over:
        return ()
    table, finishing_stacks = sitting.table, sitting.hand.state.stacks
    broke = [at for at, stack in zip(table.chairs, finishing_stacks, strict=True) if not stack]
    lines = []
    if chair in broke and table.rebuys[chair]:
        lines.append(f"You buy in again for {table.rebuys[chair]:,}.")
    stakes = stakes_in_words(table.game, table.next_hand(finishing_stacks).stakes)
    if stakes != stakes_in_words(table.game, table.stakes):
        lines.append(f"The stakes rise: {stakes}.")
    others = [at for at in broke if at != chair]
    for rebuy in dict.fromkeys(table.rebuys[at] for at in others):
        names = [table.players[at] for at in others if table.rebuys[at] == rebuy]
        buy, are = ("buys", "is") if len(names) == 1 else ("buy", "are")
        lines.append(f"{_listed(names)} {buy} in again for {rebuy:,}." if rebuy else f"{_listed(names)} {are} out.")
    return tuple(lines)


def result(sitting: Sitting, chair: int) -> str:
    """How a game that is over ended for this chair, which played its last hand."""
    table, stacks = sitting.table, sitting.stacks
    if stacks[chair]:
        return "You have every chip. Well played!"
    leaders = [table.players[at] for at, stack in enumerate(stacks) if stack == max(stacks)]
    if sum(map(bool, stacks)) == 1:
        return f"You are out of chips. {leaders[0]} wins the game."
    # Of those who go out in one hand, the one who began it with more finishes higher.
    place = 1 + sum(bool(stack) or table.stacks[at] > table.stacks[chair] for at, stack in enumerate(stacks))
    finish = f"{ordinal(place)} of {len(stacks)}"
    lead = "leads" if len(leaders) == 1 else "lead"
    return f"You are out of chips, {finish}. {_listed(leaders)} {lead} with {max(stacks):,}."


def _listed(names: Sequence[str]) -> str:
    """Short enough for a phone's prompt."""
    return " and ".join(names) if len(names) <= 2 else f"{len(names)} players"
