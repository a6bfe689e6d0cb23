import pytest

pytestmark = pytest.mark.django_db


def test_the_address_holds_the_question(client):
    page = client.get("/icm?stacks=7,500+2,500&payouts=$600,+$400")

    # Heads-up, each has second prize, and their share of the chips of what first prize adds.
    assert [row.stack for row in page.context["rows"]] == ["7,500", "2,500"]
    assert [row[1:] for row in page.context["rows"]] == [pytest.approx((550, 75, 55)), pytest.approx((450, 25, 45))]
    assert "550.00" in page.text


def test_it_opens_on_an_example(client):
    assert "38.39" in client.get("/icm").text


def test_a_large_field_can_be_pasted(client):
    page = client.get("/icm", {"stacks": "125,000\r\n" * 1000, "payouts": "5,000\r\n3,000\r\n2,000"})

    assert [row.equity for row in page.context["rows"]] == pytest.approx([10] * 1000)


@pytest.mark.parametrize(
    ("stacks", "payouts", "cause"),
    [
        ("1 " * 1001, "5", "from 1 to 1,000 stacks"),
        ("5 <b>", "5", "&lt;b&gt;"),
        ("5 0", "5", "above 0"),
        ("5 3", "1 2", "from first place down"),
        ("5 3", "", "required"),
    ],
    ids=range(5),
)
def test_a_bad_question_gets_its_cause_and_keeps_what_was_typed(client, stacks, payouts, cause):
    page = client.get("/icm", {"stacks": stacks, "payouts": payouts})

    assert (page.status_code, cause in page.text) == (422, True)
    assert page.context["form"]["stacks"].value() == stacks
