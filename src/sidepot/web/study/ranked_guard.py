"""The coach keeps quiet about a ranked hand in progress."""

from sidepot.errors import SidepotError
from sidepot.play import Sitting
from sidepot.rules import View
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import StoredChair
from sidepot.web.play.tournaments import ranked

_IN_PLAY = StoredChair.objects.filter(table__ranked=True, table__game_over=False).values_list(
    "number", "table__sitting"
)


class CoachOffError(SidepotError):
    status = 403


class RankedGuard:
    """What the coach won't discuss while this person is in a ranked hand: any spot that could be a copy of it."""

    def __init__(self, user: User) -> None:
        views = [Sitting.from_json(sitting).view(chair) for chair, sitting in _IN_PLAY.filter(user=user.pk)]
        views += ranked.in_play(user)
        self._held = [_ranks(view) for view in views if view and not view.state.over]

    def covers(self, view: View, *, made_up: bool = False) -> bool:
        """`made_up` says that the person could have chosen the cards."""
        return bool(self._held) and (made_up or _ranks(view) in self._held)

    def keep(self, view: View, *, made_up: bool = False) -> None:
        if self.covers(view, made_up=made_up):
            self.keep_all()

    def keep_all(self) -> None:
        """For what could be made to fit any hand, as a solved spot could."""
        if self._held:
            raise CoachOffError("the coach won't discuss this while you are in the middle of a ranked hand")


def _ranks(view: View) -> list[int]:
    return sorted(card.rank for card in view.hole)
