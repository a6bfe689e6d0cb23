from sidepot.play import Player, Sitting


def all_in(stacks, seed, **options):
    """You shove the first hand into Chumps, who call anything."""
    players = [Player("You"), *[Player.of_bot("chump")] * (len(stacks) - 1)]
    sitting = Sitting.start(players, stacks=stacks, seed=seed, **options)
    return sitting.act(0, sitting.view(0).raise_near(stacks[0]))


def first_all_in(stacks, ends_so, **options):
    """The first deal after which `ends_so` is true of the stacks, by chair and before any rebuy."""
    for seed in range(1000):
        sitting = all_in(stacks, seed, **options)
        finished = dict(zip(sitting.table.chairs, sitting.hand.state.stacks, strict=True))
        if ends_so(*(finished[chair] for chair in range(len(stacks)))):
            return sitting
    raise AssertionError("no deal ends so")


def lost_all_in(stacks, **options):
    return first_all_in(stacks, lambda yours, *_: not yours, **options)
