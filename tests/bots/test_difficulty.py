import json

from sidepot.bots import BOTS
from sidepot.bots.difficulty import FORMAT, RESULTS, Measured, measured


def test_every_built_in_bot_is_rated_at_its_present_version_and_no_other_bot_is():
    class Mine(BOTS["tight"]):
        pass

    wanted = {name: bot.version for name, bot in BOTS.items() if name not in ("nash", "nash-fast")}

    assert json.loads(RESULTS.read_bytes())["format"] == FORMAT
    assert {name: result.version for name, result in measured().items()} == wanted, "run scripts/rate-bots"
    assert all(1 <= bot.difficulty <= 5 for bot in BOTS.values())
    assert Mine.difficulty is None


def test_the_order_is_one_that_a_player_would_agree_with():
    level = {name: bot.difficulty for name, bot in BOTS.items()}

    assert 1 == level["chump"] <= level["weak"] <= level["tight"] < level["pro"] < level["nash"] == 5
    assert level["sticky"] < level["grinder"] < level["pro"]
    assert measured()["weak"].percent_of_a_pot > measured()["tight"].percent_of_a_pot


def test_a_bot_that_loses_little_only_by_playing_few_pots_is_easy():
    few, many = (Measured("it", 1, "nlhe", 6, 600, 25, 5, percent, 1) for percent in (30, 6))

    assert (few.level, many.level) == (1, 3)
