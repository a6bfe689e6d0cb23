import json
from pathlib import Path

from sidepot.bots import BOTS, evolved
from sidepot.bots.evolved.file import read_agent
from sidepot.web.play.table.roster import EVOLVED, OWN, roster


def test_the_hosts_own_agent_is_listed_as_made_here(monkeypatch, tmp_path):
    shipped = json.loads((Path(evolved.__file__).parent / "champions" / "tight-passive.json").read_text())
    (tmp_path / "mine.json").write_text(json.dumps(shipped | {"name": "mine"}))
    monkeypatch.setitem(BOTS, "mine", read_agent(tmp_path / "mine.json"))
    names = {family: [bot["name"] for bot in bots] for family, bots in roster().items()}

    assert "mine" in names[OWN]
    assert "rock" in names[EVOLVED]
