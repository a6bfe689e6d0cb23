"""The browser's check of the deal, against an honest server and against tampered answers."""

import json
from dataclasses import asdict
from hashlib import sha256

import msgspec
import pytest
from playwright.sync_api import expect

from sidepot.play import Player, Sitting, proof, scene
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules import Action

pytestmark = pytest.mark.slow

WITNESS = """async ([table, displays]) => {
  const { Witness } = await import("/static/js/table/witness.js");
  let verdict;
  for (const display of displays) verdict = await new Witness(table).see(display);  // as if reloaded each time
  return verdict;
}"""


def start(seed=1, players=3):
    return Sitting.start([Player(f"Player {number}") for number in range(players)], seed=seed)


def called_down(sitting):
    while not sitting.hand_over:
        sitting = sitting.act(sitting.actor, Action.call())
    return sitting


def display(sitting):
    return json.loads(msgspec.json.encode({"scene": scene(sitting, 0), "proof": proof(sitting, 0)}))


def forgeries():
    """Each is what the page is sent before and after a hand, under the complaint that it should raise."""
    before, end = start(), called_down(start())
    seen = [card for card in end.deck.cards if str(card) in {opening.card for opening in proof(end, 0).openings}]

    def forged(**changes):
        after = display(end)
        after["proof"] |= changes
        return [display(before), after]

    def opened(deck, cards):
        return [asdict(opening) for opening in deck.open(cards)]

    yield "not the one that you were given", [display(before), display(called_down(start(seed=2)))]
    yield "seals don’t match", forged(seals=[*end.deck.seals[:-1], "0" * 64])
    yield "doesn’t match its seal", forged(openings=[one | {"salt": "0"} for one in opened(end.deck, seen)])
    yield "was not opened", forged(openings=opened(end.deck, seen[1:]))
    yield "never saw", forged(openings=opened(end.deck, end.deck.cards))
    yield "can’t be read", forged(openings=None)
    yield "not sealed in advance", forged(next_commitment="")
    # Every seal is true, but the river was the card that should have been burnt.
    cards = list(end.deck.cards)
    cards[12], cards[13] = cards[13], cards[12]
    deck = SealedDeck(tuple(cards), "secret")
    first, last = forged(commitment=deck.commitment, seals=list(deck.seals), openings=opened(deck, seen))
    first["proof"]["commitment"] = deck.commitment
    yield "out of order, from place 12", [first, last]


def test_honest_hands_pass_and_each_kind_of_forgery_is_named(tab):
    tab.goto("/rules")
    for players in (2, 6, 10):
        first = called_down(start(players=players))
        second = called_down(first.next_hand())
        verdict = tab.evaluate(WITNESS, [f"table {players}", [display(first), display(second)]])
        assert (verdict["failures"], verdict["since"]) == ({}, "before")
        assert [row["place"] - 2 * players for row in verdict["rows"] if row["to"] == "Board"] == [1, 2, 3, 5, 7]
    assert tab.evaluate(WITNESS, ["latecomer", [display(second)]])["since"] == "after"
    for complaint, displays in forgeries():
        assert complaint in " ".join(tab.evaluate(WITNESS, [complaint, displays])["faults"])


def test_a_skipped_hand_is_checked_and_the_next_deck_was_shown_before_its_deal(tab, sit):
    tab.add_init_script("""localStorage["sidepot.preferences.v1"] = '{"speed": "relaxed"}'""")
    sitting = start(players=2)
    sit(sitting)
    expect(tab.locator(".fairness")).to_contain_text(sitting.deck.commitment[:8])
    tab.click("#fold")
    tab.click("#next")
    expect(tab.locator("#stakes")).to_contain_text("Hand 2")
    tab.get_by_role("button", name="Deck sealed").click()

    expect(tab.locator(".deal-check")).to_contain_text("before the hand was dealt")
    expect(tab.locator(".deal-check")).to_contain_text(sitting.next_deck.commitment)


def test_without_the_browsers_own_hashing_the_deal_is_still_checked_and_the_page_says_how(tab, sit):
    tab.add_init_script("delete Crypto.prototype.subtle")
    sitting = start(players=2)
    sit(sitting)
    tab.click("#fold")
    tab.get_by_role("button", name="Deal checked").click()

    expect(tab.locator(".deal-check")).to_contain_text("All 2 cards that you saw")
    expect(tab.locator(".deal-check")).to_contain_text("plain HTTP")
    expect(tab.locator(".deal-check")).to_contain_text(sitting.next_deck.commitment)
    texts = ["♠", *("a" * length for length in range(130))]
    hashed = "async (texts) => Promise.all(texts.map((await import('/static/js/table/sha256.js')).sha256))"
    assert tab.evaluate(hashed, texts) == [sha256(text.encode()).hexdigest() for text in texts]


def test_a_tampered_answer_raises_an_alarm_that_outlasts_a_reload(tab, sit):
    def tamper(route):
        table = route.fetch().json()
        table["display"]["proof"]["openings"][0]["salt"] = "0" * 32
        route.fulfill(json=table)

    sit(start(players=2))
    tab.route("**/actions*", tamper)
    tab.click("#fold")

    expect(tab.get_by_role("alertdialog")).to_contain_text("doesn’t match its seal")
    tab.reload()
    expect(tab.get_by_role("button", name="Deal check failed")).to_be_visible()


def test_a_draw_passes_even_when_the_deck_runs_out_and_a_replacement_out_of_order_is_named(tab):
    def drawn(players, taken, button):
        sitting = Sitting.start([Player(f"P{n}") for n in range(players)], "draw", seed=4, button=button)
        while not sitting.hand_over:
            view = sitting.view(sitting.actor)
            bet = view.raise_near(10_000 * view.street) if view.street else Action.call()  # all-in shows every hand
            moves = {"bet": bet, "face": Action.face("smile"), "discard": Action.discard(view.hole[: taken[view.seat]])}
            sitting = sitting.act(sitting.actor, moves[view.kind])
        return sitting

    tab.goto("/rules")
    for taken in ([2, 0], [0, 3, 1], [5] * 6, [5, 4, 0, 5, 5, 5], [4, 5, 5, 5, 5, 1]):
        for button in (0, 1, len(taken) - 1):
            verdict = tab.evaluate(WITNESS, [f"{taken} {button}", [display(drawn(len(taken), taken, button))]])
            assert verdict["failures"] == {}, (taken, button)

    end = drawn(2, [2, 1], button=1)
    verdict = tab.evaluate(WITNESS, ["honest", [display(end)]])
    assert [row["place"] for row in verdict["rows"] if row["to"] == "You"] == [0, 2, 4, 6, 8, 11, 12]
    cards = list(end.deck.cards)
    cards[10], cards[11] = cards[11], cards[10]  # the first replacement was the card to burn
    deck, forged = SealedDeck(tuple(cards), "secret"), display(end)
    seen = [card for card in cards if str(card) in {opening.card for opening in proof(end, 0).openings}]
    forged["proof"] |= {"commitment": deck.commitment, "seals": deck.seals}
    forged["proof"]["openings"] = [asdict(opening) for opening in deck.open(seen)]
    assert "out of order, from place 10" in " ".join(tab.evaluate(WITNESS, ["forged", [forged]])["faults"])
