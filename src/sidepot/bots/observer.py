"""A bot that keeps notes on each opponent."""

from typing import Any

from sidepot.bots.character import Character
from sidepot.errors import InvalidError

FORMAT = 1


class Observer(Character):
    """Its memory is None or {"format": 1, "notes": {player id: JSON notes}}. It is replaced, never mutated."""

    def notes_on(self, player: str) -> Any:
        """None where it has none."""
        return self.memory["notes"].get(player) if self.memory else None

    def recall(self, player: str, notes: Any) -> None:
        """Puts these notes into memory, in place of any there. With None, it forgets the player."""
        known = {**(self.memory["notes"] if self.memory else {}), player: notes}
        self.memory = {"format": FORMAT, "notes": {who: kept for who, kept in known.items() if kept is not None}}

    @classmethod
    def impressions(cls, notes: Any) -> dict[str, list[str]]:
        """Sentences such as "Folds to 71% of turn bets (34 seen).", under headings such as "Omaha, 412 hands"."""
        raise NotImplementedError

    @classmethod
    def check_notes(cls, notes: Any) -> None:
        """Raises InvalidError on notes that it could not have written."""
        raise NotImplementedError

    @classmethod
    def check_memory(cls, memory: Any) -> None:
        if memory is None:
            return
        if not isinstance(memory, dict) or memory.get("format") != FORMAT or not isinstance(memory.get("notes"), dict):
            raise InvalidError("it is not laid out as notes on players")
        for notes in memory["notes"].values():
            cls.check_notes(notes)
