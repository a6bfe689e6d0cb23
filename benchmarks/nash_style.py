"""`nash` six-handed against copies of itself, in the rows of `pro_style.py`.

Each hand is stored as it ends, so a run that is stopped goes on where it was. `scripts/count-sound-play` makes the
reports' figures for sound play from the same folder. Two runs can share a folder if each has its own `--first`.
"""

import argparse
from pathlib import Path
from random import Random

from _table import hands_between
from pro_style import print_pluribus, rates

from sidepot.bots import find_bot
from sidepot.files import replacing
from sidepot.history.origin import Origin
from sidepot.history.phh.codec import read_hand, write_hand


def play(bot: str, folder: Path, numbers: range) -> None:
    """A hand depends on its number alone."""
    bots = [find_bot(bot)() for _ in range(6)]
    for number in numbers:
        if not (path := folder / f"{number:06}.phh").exists():
            [(hand, _)] = hands_between(bots, "nlhe", 1, Random(f"six at a table {number}"))
            with replacing(path) as file:
                file.write(write_hand(hand, origin=Origin(number=str(number), event=bot)).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("test-results/sound-play"))
    parser.add_argument("--bot", default="nash")
    parser.add_argument("--hands", type=int, default=1200, help="0 only prints the rows")
    parser.add_argument("--first", type=int, default=1)
    asked = parser.parse_args()
    (folder := asked.folder / asked.bot).mkdir(parents=True, exist_ok=True)
    play(asked.bot, folder, range(asked.first, asked.first + asked.hands))
    print_pluribus()
    rates(asked.bot, (read_hand(path.read_text("utf-8")).replay().state for path in sorted(folder.glob("*.phh"))))


if __name__ == "__main__":
    main()
