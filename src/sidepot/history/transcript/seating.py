"""From chairs and posts to a hand's setup."""

from sidepot.errors import InvalidError
from sidepot.history.transcript.model import Post, Transcript
from sidepot.rules import Rules, Setup


def set_up(transcript: Transcript) -> Setup:
    """It has the rake only where that is stated, and all comes out of the players' own chips."""
    header = transcript.header
    small, big = _blinds(transcript.posts)
    players = _in_order(transcript, small, big)
    rules = _rules(transcript, small, big)
    stacks = tuple([min(transcript.stacks[name], header.cap or transcript.stacks[name]) for name in players])
    antes = [post.chips for post in transcript.posts if post.kind == "ante"]
    ante = max(antes) if len(antes) > 1 else 0  # one alone is the big blind's, for the whole table
    blinds, dead, live = ([0] * len(players) for _ in range(3))
    # The rules want what was due, where a site writes what a short stack could pay.
    for post in transcript.posts:
        seat = players.index(post.name)
        if post is small or post.kind == "straddle":
            blinds[seat], live[seat] = post.chips, 0
        elif post is big:
            blinds[seat] = max(post.chips, rules.min_bet)
        elif post.kind == "ante":
            dead[seat] += max(ante, post.chips) if post.chips == stacks[seat] else post.chips
        elif post.kind in ("small blind", "dead blind"):
            dead[seat] += post.chips
        else:
            blinds[seat], live[seat] = 0, min(post.chips, rules.min_bet)
            dead[seat] += post.chips - live[seat]
    if big is None and antes and stacks[due := int(small is not None and len(players) > 2)] <= dead[due]:
        blinds[due] = rules.min_bet if small or header.tournament else 0  # all-in from the ante
    return Setup(
        rules,
        stacks,
        tuple(blinds),
        tuple(dead),
        players,
        posts=tuple(live) if any(live) else (),
        trim_antes=min(stacks) < ante,
        rake=0 if transcript.gift else transcript.rake or 0,
        runs=1 + max([action.amount for action in transcript.actions if action.verb == "board"], default=0),
    )


def _blinds(posts: list[Post]) -> tuple[Post | None, Post | None]:
    """The first of each. Any others are from players who have just come in, or come back."""
    small = None
    for post in posts:
        if post.kind == "big blind":
            return small, post
        if post.kind == "small blind":
            small = small or post
    return small, None


def _in_order(transcript: Transcript, small: Post | None, big: Post | None) -> tuple[str, ...]:
    """Those who were dealt in, from the button's left."""
    dealt_in = {post.name for post in transcript.posts} | {action.name for action in transcript.actions}
    chairs = sorted([seat for seat in transcript.chairs.items() if seat[1] in dealt_in or seat[1] in transcript.dealt])
    names = [name for _, name in chairs]
    if len(names) < 2:
        raise InvalidError("fewer than two players take part, so no hand was dealt")
    button = transcript.button
    if big and len(names) == 2:
        first = names.index(big.name)
    elif button is not None:
        first = sum([chair <= button for chair, _ in chairs])
    elif blind := small or big:
        first = names.index(blind.name)
    else:
        raise InvalidError("the hand has neither a button nor a blind")
    return (*names[first:], *names[:first])


def _rules(transcript: Transcript, small: Post | None, big: Post | None) -> Rules:
    header = transcript.header
    if not (big_blind := header.big_blind or (big.chips if big else 2 * small.chips if small else 0)):
        raise InvalidError("the hand has neither stakes nor a blind")
    if not header.game.structure.fixed_sizes:
        return Rules(header.game, big_blind, big_blind, None)
    return Rules(header.game, big_blind, header.big_bet or 2 * big_blind, _max_raises(transcript))


def _max_raises(transcript: Transcript) -> int:
    """Sites differ in a limit game's cap, and may lift it for the last two players."""
    most, raises = transcript.header.game.structure.usual_max_raises or 0, 0
    street_total: dict[str, int] = {post.name: post.chips for post in transcript.posts if post.kind != "ante"}
    for action in transcript.actions:
        if action.verb == "board":
            street_total, raises = {}, -1  # the first is the bet
        elif action.amount:
            price, had = max(street_total.values(), default=0), street_total.get(action.name, 0)
            street_total[action.name] = action.amount + (had if action.verb in ("add", "call") else 0)
            raises += action.verb != "call" and street_total[action.name] > price
            most = max(most, raises)
    return most
