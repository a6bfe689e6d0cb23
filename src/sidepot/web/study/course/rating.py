"""A person's rating, among the bots'."""

from statistics import fmean
from typing import Any, NamedTuple

from sidepot.bots import BOTS
from sidepot.coach.rating import rating
from sidepot.coach.rating.rating import DecisionRating
from sidepot.web.core.portraits import portrait
from sidepot.web.study.notepad.models import EXPLOIT, OUTDATED, UNGRADED, Entry, Grades


class Rung(NamedTuple):
    """A row of the ladder. Places are percentages of its width, with the best play on the right."""

    title: str
    portrait: str  # empty in the person's own
    rating: DecisionRating
    start: str
    width: str
    mark: str


class HandLoss(NamedTuple):
    """In big blinds."""

    rated: float
    to_mistakes: float  # the rest is by exploits


def latest_losses(user_id: int) -> list[HandLoss]:
    """Of the hands that today's coach has graded in full. Prizes change what is sound."""
    hands = Entry.objects.filter(user_id=user_id, game=rating.GAME, seats=rating.SEATS, counted=True, tournament=False)
    graded = hands.filter(full_loss_bb__isnull=False).exclude(UNGRADED | OUTDATED).exclude(seat=None)
    latest = graded.order_by("-played", "-id").values_list("id", "full_loss_bb", "leaks")[: rating.LATEST_HANDS]
    exploiting = Grades.objects.filter(pk__in=[entry for entry, _, leaks in latest if EXPLOIT in leaks.split()])
    with_exploits = {grades.pk: sum(map(rating.rated_loss, grades.decoded() or ())) for grades in exploiting}
    return [HandLoss(with_exploits.get(entry, loss or 0), loss or 0) for entry, loss, _ in latest]


def panel(user_id: int) -> dict[str, Any]:
    losses = latest_losses(user_id)
    if len(losses) < rating.FEWEST_HANDS:
        return {"hands": len(losses), "needed": rating.FEWEST_HANDS}
    own = rating.rating_of([loss.rated for loss in losses])
    bots = {name: rated for name, rated in rating.bot_ratings().items() if name in BOTS}
    rows = [("You", "", own), *((BOTS[name].title, portrait(name), rated) for name, rated in bots.items())]
    worst, best = rating.scale(max(rated.high for _, _, rated in rows)), rating.scale(0)

    def place(lost: float) -> float:
        return 2 + 96 * (worst - rating.scale(lost)) / (worst - best)

    def rung(title: str, picture: str, rated: DecisionRating) -> Rung:
        places = place(rated.high), place(rated.low) - place(rated.high), place(rated.lost)
        return Rung(title, picture, rated, *(f"{each:.1f}" for each in places))

    return {
        "own": own,
        "by_exploits": round(100 * fmean(loss.rated - loss.to_mistakes for loss in losses)),
        "comparison": rating.comparison(own, {BOTS[name].title: rated for name, rated in bots.items()}),
        "rungs": [rung(*row) for row in sorted(rows, key=lambda row: row[2].lost)],
    }
