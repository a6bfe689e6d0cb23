"""Play against a solution, stored between requests. The opponent's cards stay here until a showdown."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from sidepot.cards.deck import chance
from sidepot.errors import IllegalError
from sidepot.web.play.table.games import StaleError
from sidepot.web.study.solver.models import Practice, Solve

if TYPE_CHECKING:
    from sidepot.solver.postflop.solution import Solution
    from sidepot.solver.study.sparring import Bout


@dataclass
class Sparring:
    solve: Solve
    solution: "Solution"

    def __post_init__(self) -> None:
        self.row = Practice.objects.filter(solve=self.solve).first() or Practice(solve=self.solve)

    @property
    def bout(self) -> "Bout | None":
        from sidepot.solver.study.sparring import Bout

        return msgspec.json.decode(self.row.bout, type=Bout) if self.row.bout else None

    def deal(self, side: Literal["oop", "ip"]) -> None:
        from sidepot.solver.study.sparring import Bout

        self.row, _ = Practice.objects.get_or_create(solve=self.solve)
        self._save(Bout.deal(self.solution, side, chance(None)))

    def act(self, version: int, action: str) -> None:
        if (bout := self.bout) is None:
            raise IllegalError("deal a hand first")
        if version != self.row.version:
            raise StaleError(version)
        bout = bout.act(self.solution, action, chance(None))
        self.row.choices += 1
        self.row.sound += bout.verdicts[-1].sound
        self.row.lost += bout.verdicts[-1].loss
        self._save(bout)

    def seen(self) -> dict[str, Any]:
        """All that the player may know."""
        from sidepot.solver.study.strategy_grid import walk

        totals = {name: getattr(self.row, name) for name in ("version", "choices", "sound", "lost")}
        if (bout := self.bout) is None:
            return totals | {"hand": None}
        node, steps, _ = walk(self.solution, bout.line)
        table = {"board": list(map(str, node.board)), "pot": node.pot, "stacks": node.stacks, "bets": node.bets}
        verdicts = [asdict(made) | {"locked": bout.locked_at(self.solution, made.step)} for made in bout.verdicts]
        own = {"side": bout.side, "cards": bout.cards, "actions": node.names, "verdicts": verdicts}
        return totals | {"hand": table | own | {"line": steps, "ending": bout.ending(self.solution)}}

    def _save(self, bout: "Bout") -> None:
        row, read_at = self.row, self.row.version
        row.bout, row.version = msgspec.json.encode(bout).decode(), read_at + 1
        changes = {name: getattr(row, name) for name in ("bout", "version", "choices", "sound", "lost")}
        if not Practice.objects.filter(pk=row.pk, version=read_at).update(**changes):
            raise StaleError(read_at)
