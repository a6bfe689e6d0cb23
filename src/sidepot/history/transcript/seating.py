"""From chairs and posts to a hand's setup."""

from sidepot.errors import InvalidError
from sidepot.history.transcript.model import ActionLine, HandHeader, Post, Transcript
from sidepot.rules import Rules, Setup


def set_up(transcript: Transcript) -> Setup:
    header = transcript.header
    small, big = _blinds(transcript.posts)
    players = _in_order(transcript, small, big)
    stacks = tuple([min(transcript.stacks[name], header.cap or transcript.stacks[name]) for name in players])
    ante = max([post.chips for post in transcript.posts if post.kind == "ante"], default=0)
    blinds, dead, live = ([0] * len(players) for _ in range(3))
    # The rules want what was due, where a site writes what a short stack could pay.
    for post in transcript.posts:
        seat = players.index(post.name)
        if post is small:
            blinds[seat] = post.chips
        elif post.kind == "ante":
            dead[seat] += ante if post.chips == stacks[seat] else post.chips
        elif post.kind == "small blind":
            dead[seat] += post.chips
        elif post is big:
            blinds[seat] = max(post.chips, header.big_blind)
        else:
            live[seat] = min(post.chips, header.big_blind)
            dead[seat] += post.chips - live[seat]
    if big is None and ante and stacks[due := int(small is not None and len(players) > 2)] <= ante:
        blinds[due] = header.big_blind  # all-in from the ante
    return Setup(
        Rules(header.game, header.big_blind, header.big_bet, _max_raises(header, transcript.actions)),
        stacks,
        tuple(blinds),
        tuple(dead),
        players,
        posts=tuple(live) if any(live) else (),
        trim_antes=min(stacks) < ante,
        rake=transcript.rake,
        runs=1 + any(action.verb == "second board" for action in transcript.actions),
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
    """Those who were dealt in, from the button's left. Each of them posts or acts."""
    dealt_in = {post.name for post in transcript.posts} | {action.name for action in transcript.actions}
    chairs = sorted([(chair, name) for chair, name in transcript.chairs.items() if name in dealt_in])
    names = [name for _, name in chairs]
    if len(names) < 2:
        raise InvalidError("fewer than two players take part")
    if big and len(names) == 2:
        first = names.index(big.name)
    elif transcript.button is not None:
        first = sum([chair <= transcript.button for chair, _ in chairs])
    elif blind := small or big:
        first = names.index(blind.name)
    else:
        raise InvalidError("the hand has neither a button nor a blind")
    return (*names[first:], *names[:first])


def _max_raises(header: HandHeader, actions: list[ActionLine]) -> int | None:
    """A site may lift a limit game's cap for the last two players of a tournament."""
    most = header.game.structure.usual_max_raises
    if most is None or not header.tournament:
        return most
    raises = 0
    for action in actions:
        raises = 0 if action.verb in ("board", "bet") else raises + (action.verb == "raise")
        most = max(most, raises)
    return most
