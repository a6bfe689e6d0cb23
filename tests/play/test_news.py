import pytest

from sidepot import IllegalError
from sidepot.cli.table.terminal import Terminal
from sidepot.cli.table.typed import menu
from sidepot.play import Player, Sitting, scene
from sidepot.rules import Action, Stakes
from tests.play.kit import first_all_in, lost_all_in


def test_every_rebuy_is_announced_with_the_players_own_first():
    sitting = first_all_in([1000, 300, 5000], lambda yours, short, _: not yours and not short, rebuys=True)

    assert scene(sitting, 0).news == ("You buy in again for 1,000.", "Chump buys in again for 300.")
    assert sitting.stacks == sitting.next_hand().table.stacks == (1000, 300, 6300)


@pytest.mark.parametrize(
    ("shorts", "told"), [(1, "Chump is out."), (2, "Chump and Chump 2 are out."), (3, "3 players are out.")]
)
def test_players_who_go_out_are_announced(shorts, told):
    sitting = first_all_in([1000, *[300] * shorts, 5000], lambda yours, *others: yours and not any(others[:-1]))

    assert scene(sitting, 0).news == (told,)


@pytest.mark.parametrize(("game", "rise"), [("nlhe", "blinds 75/150, ante 15"), ("draw", "ante 15")])
def test_a_rise_is_announced_after_the_hand_before_it_and_no_other(game, rise):
    sitting = Sitting.start([Player("You"), Player("Ann")], game, Stakes(ante=10, rise_every=2, faces=False))
    told = []
    for _ in range(3):
        assert scene(sitting, 0).news == ()
        sitting = sitting.act(sitting.actor, Action.fold())
        told.append(scene(sitting, 0).news)
        sitting = sitting.next_hand()

    assert told == [(), (f"The stakes rise: {rise}.",), ()]


def test_a_lost_game_names_the_winner_or_else_the_leader_and_the_place():
    heads_up = lost_all_in([1000, 5000])
    three_handed = first_all_in([1000, 5000, 5000], lambda *stacks: stacks == (0, 7300, 3700))

    assert scene(heads_up, 0).prompt == "You are out of chips. Chump wins the game."
    assert scene(three_handed, 0).prompt == "You are out of chips, 3rd of 3. Chump leads with 7,300."


def test_of_two_who_go_out_together_the_longer_stack_finishes_higher():
    sitting = first_all_in([1000, 300, 5000, 5000], lambda *stacks: stacks == (0, 0, 7300, 4000))

    assert scene(sitting, 0).prompt == "You are out of chips, 3rd of 4. Chump 2 leads with 7,300."


@pytest.mark.parametrize(("stack", "offer"), [(500, "[c] Call 400, all-in"), (501, "[c] Call 400  [r] Raise to 501")])
def test_a_call_for_the_whole_stack_is_offered_as_all_in(stack, offer):
    sitting = Sitting.start([Player("You"), Player("Ann")], stacks=[stack, 5000], button=1)
    seen = scene(sitting.act(1, Action.raise_to(500)), 0)

    assert menu(seen.legal).endswith(offer)
    assert ("all-in" in seen.prompt) == (stack == 500)


def test_a_blind_for_the_whole_stack_is_told_as_all_in():
    sitting = Sitting.start([Player("You"), Player("Ann")], stacks=[5000, 70])

    assert scene(sitting, 0).frames[0].log == "You post 50. Ann posts 70, all-in"


def test_a_seat_that_is_out_takes_no_new_opponent():
    sitting = first_all_in([1000, 300, 5000], lambda yours, short, _: yours and not short)

    for bots in ["tight"], ["weak", "tight"]:
        assert sitting.next_hand(bots).table.players == ("You", "Chump", "Tight")
    with pytest.raises(IllegalError, match="1, not 3"):
        sitting.next_hand(["tight"] * 3)


def test_the_terminal_tells_of_the_ante_and_the_rebuy(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda: "q")
    monkeypatch.setattr("sidepot.cli.table.terminal.warm_up", lambda *_: None)
    Terminal(None).play(lost_all_in([1000, 5000], stakes=Stakes(ante=10), rebuys=True))

    shown = capsys.readouterr().out
    for words in "blinds 50/100, ante 10", "You buy in again for 1,000.", "You leave with 1,000 chips.":
        assert words in shown
