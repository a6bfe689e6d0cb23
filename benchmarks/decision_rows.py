"""The Pluribus hands as a pandas table of decisions, by the manual's own lines, beside pokerkit iterating them.

Needs SIDEPOT_TEST_HANDS. pokerkit only reads each hand and steps through its states, and makes no table. An argument
is the number of hands.
"""

import os
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from _race import best_times, processor, report
from pokerkit import HandHistory

HANDS = int(sys.argv[1]) if sys.argv[1:] else 1000
MANUAL = Path(__file__).parent.parent / "docs" / "library" / "hands.md"

if not (folder := os.environ.get("SIDEPOT_TEST_HANDS")):
    sys.exit("Set SIDEPOT_TEST_HANDS to the folder of real hands.")
text = (Path(folder) / "pluribus.phhs").read_text("utf-8").partition(f"\n[{HANDS + 1}]\n")[0]
(lines,) = re.findall(r"```python\n(import pandas.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
names: dict[str, object] = {}


def theirs() -> None:
    with Path("pluribus.phhs").open("rb") as file:
        for history in HandHistory.load_all(file):
            for _ in history:
                pass


with tempfile.TemporaryDirectory() as home, chdir(home):
    Path("pluribus.phhs").write_text(text, "utf-8")
    our_time, their_time = best_times(lambda: exec(lines, names), theirs, runs=3)
print(processor())
rates = f"{HANDS / our_time:,.0f} hands/s", f"pokerkit {HANDS / their_time:,.0f} hands/s"
sys.exit(not report(f"{len(names['decisions']):,} decisions", *rates, their_time / our_time, 3))
