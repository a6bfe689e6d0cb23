import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sidepot import Action, deal
from sidepot.bots import odds_of
from sidepot.bots.loading import load_bot

EXAMPLE = Path(__file__).parents[2] / "examples" / "self_play"


@pytest.mark.slow
def test_the_example_trains_briefly_and_ends_in_a_match(tmp_path, monkeypatch):
    command = [sys.executable, EXAMPLE / "train.py", "--minutes=0.05", "--hands=20"]
    monkeypatch.chdir(tmp_path)

    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)

    assert result.returncode == 0, result.stderr
    assert re.search(r"trained .*±.*tight .*±.* 20 hands", result.stdout, re.DOTALL)
    with np.load("trained.npz") as weights:
        assert all(np.isfinite(each).all() and each.any() for each in weights.values())  # biases start at zero
    assert 0 < odds_of(load_bot(f"{EXAMPLE / 'bot.py'}:Trained")(), deal().view(1))[Action.call()] < 1


@pytest.mark.slow
@pytest.mark.parametrize("option", ["--minutes=-1", "--hands=0"])
def test_a_wrong_option_is_refused_before_any_training(option, tmp_path):
    command = [sys.executable, EXAMPLE / "train.py", option]

    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, cwd=tmp_path)

    assert result.returncode == 2
    assert "must be above 0" in result.stderr
