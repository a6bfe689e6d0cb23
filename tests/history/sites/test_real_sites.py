from collections import Counter

from sidepot.history.files import read_path
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.history.reading import History
from sidepot.history.sites.pokerstars.writing import write_pokerstars
from sidepot.history.text import read_text
from tests.history.sites.line_sums import stated_results
from tests.kit import real_hands

READ = {
    "ggpoker": 300,
    "ipoker": 72,
    "partypoker": 56,
    "pokernow": 54,
    "wpn": 51,
    "winamax": 42,
    "888": 34,
    "pokerstars": 15,
    "ignition": 8,
    "ohh": 4,
}
# Each was checked against its file by eye.
REFUSED = {
    "sidepot does not play": {"888": 4, "partypoker": 3, "pokernow": 13, "ohh": 1},  # hi-lo, and no-limit Omaha
    "no hand in the file": {"888": 2, "partypoker": 2},  # empty
    "cut off": {"888": 1, "partypoker": 2, "wpn": 1},
    "cancelled": {"wpn": 2},
    "no seat has that name": {"ipoker": 1},
    "takes no part": {"ipoker": 1},  # a winner's line, pasted again under another name
    "the blinds are missing": {"partypoker": 1},
    "collect 600, but wins 580": {"winamax": 1},  # a synthetic hand that pays an uncalled bet to the wrong player
    "from Microgaming": {"winamax": 1},
    '"Winaax Poker': {"winamax": 1},
}


def test_every_whole_hand_wins_what_its_own_lines_add_up_to_and_the_rest_have_their_reasons():
    root, read, refused = real_hands("sites"), Counter(), {}
    for path in sorted(path for path in root.glob("*/**/*.*") if path.is_file()):
        site, found = path.relative_to(root).parts[0], [each.read for each in read_path(path)]
        if not any(isinstance(each, Played) for each in found):
            stated = [None] * len(found)
        else:
            stated = stated_results(read_text(path))
        for played, sums in zip(found, stated, strict=True):
            if not isinstance(played, Played):
                reason = next((words for words in REFUSED if words in str(played)), str(played))
                refused.setdefault(reason, Counter())[site] += 1
                continue
            unit = 100 if played.origin.currency else 1
            results = Counter(dict(zip(played.hand.state.setup.players, played.results, strict=True)))
            assert results == Counter({name: amount * unit for name, amount in sums.items()}), path
            for write in (write_played, write_pokerstars):
                assert [again.results for again in History(write(played))] == [played.results], path
            read[site] += 1

    assert (read, refused) == (READ, REFUSED)


def test_a_game_that_sidepot_does_not_play_is_refused_by_name():
    reasons = [str(found.read) for found in read_path(real_hands("mixed.phhs"))]

    assert len(reasons) == 61
    assert all(": it is " in reason for reason in reasons)
