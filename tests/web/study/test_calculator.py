"""The calculator's routes."""

import pytest
from django.test import Client

from sidepot.web.study.calculator import equity

# Nine hearts less the 2 and 9, which fill the set up, win for the flush draw: 7 of 44 rivers.
DRAW_AGAINST_SET = {"hand": ["AhKh", "QsQd"], "board": "Qh7h2c9s"}


def test_an_answer_has_the_shares_the_next_cards_and_the_outs(client):
    answer = client.post("/equity/answer", DRAW_AGAINST_SET).json()

    assert answer["exact"]
    assert answer["equity"] == pytest.approx([7 / 44, 37 / 44])
    assert answer["by_holding"]["AhKh"] == pytest.approx(7 / 44)
    assert len(answer["by_next_card"]) == 44
    assert {card for card, shares in answer["by_next_card"].items() if shares[0]} == {f"{r}h" for r in "34568TJ"}
    assert "nut flush draw" in answer["outs"]["draws"]
    assert set(answer["outs"]["cards"]) == {f"{rank}h" for rank in "2345689TJ"}


def test_a_link_opens_on_its_question_and_a_bare_address_on_the_example(client):
    linked = client.get("/equity?hand=QQ%2B&board=td+9D+6h&player=2").context["question"]

    assert linked == {"hands": ["QQ+", ""], "board": "Td9d6h", "dead": "", "player": 1}
    assert client.get("/equity").context["question"]["hands"] == equity.EXAMPLE.hands


def test_text_in_a_link_stays_text(client):
    assert "<b>" not in client.get("/equity", {"hand": "</script><b>"}).text
    assert "<b>" not in client.get("/equity", {"board": "<b>"}).text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hand": ["random"] * 11}, "room for 10 players"),
        ({"hand": "AA," * 1400}, "4,000 characters"),
        ({"dead": " " * 201}, "200 characters"),
        ({"board": "Zz"}, "is not a card"),
        ({"board": "2c3c4c5c6c7c"}, "5 cards at most"),
        ({"board": "As", "dead": "As"}, "As is used twice"),
        ({"hand": "AA", "player": "3"}, "no player"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause_in_a_link_and_in_a_post(client, fields, cause):
    page, posted = client.get("/equity", fields), client.post("/equity/answer", fields)

    assert page.status_code == posted.status_code == 422
    assert cause in page.text
    assert cause in posted.json()["detail"]


@pytest.mark.parametrize(
    ("text", "tidy", "combos", "cards"),
    [("JJ+, JJ:0, AKs:0.5", "QQ+, AKs:0.5", 20, ""), ("ah 10♥", "AhTh", 1, "AhTh"), ("AA, AA:0", "", 0, "")],
)
def test_a_range_comes_back_tidied_and_counted(client, text, tidy, combos, cards):
    read = client.post("/equity/range", {"hand": text}).json()

    assert (read["text"], read["combos"], read["cards"]) == (tidy, combos, cards)


def test_a_second_question_hears_busy_until_the_first_is_done(client, monkeypatch):
    monkeypatch.setattr(equity, "WAIT", 0.01)
    with equity._one_at_a_time():
        refusals = [client.post("/equity/answer", DRAW_AGAINST_SET) for _ in range(4)]

    assert all(refusal.status_code == 429 and "busy" in refusal.json()["detail"] for refusal in refusals)
    assert client.post("/equity/answer", DRAW_AGAINST_SET).status_code == 200


def test_another_site_cannot_set_the_calculator_to_work():
    assert Client(enforce_csrf_checks=True).post("/equity/answer", DRAW_AGAINST_SET).status_code == 403
