"""The coach's routes. Each is built from the caller's own view."""

from typing import Any, Literal
from uuid import UUID

from django.http import JsonResponse
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from sidepot.bots import Bot
from sidepot.coach.results import Against, Choice, Decision, Hint, Mark
from sidepot.errors import IllegalError
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.play.friends import visits
from sidepot.web.play.table import games, thinking
from sidepot.web.play.table.models import SeatedGame
from sidepot.web.study.notepad.api import own_entry
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.ranked_guard import CoachOffError, RankedGuard
from sidepot.web.study.review import card, reviews, warming

router = Router(tags=["coach"])


class Holding(BaseModel):
    seat: int = Field(description="An index in the table's `seats`.")
    grid: list[float] | None = Field(description="In hold'em: 169 weights from 0 to 1, row by row from AA.")
    kinds: dict[str, float] | None = Field(description="The share of each kind of hand, strongest first.")


class MeterSchema(BaseModel):
    version: int
    chance: float = Field(description="Your share of the pot if everyone now in stays to a showdown.")
    error: float
    price: float = Field(description="The chance at which a call breaks even, or 0 with nothing to call.")
    outs: list[str]
    ranges: list[Holding]
    caveats: list[str]


class Play(BaseModel):
    """`action`, `to` and `cards` are as `POST /tables/{id}/actions` takes them."""

    action: str
    to: int | None
    cards: list[str] | None
    label: str


class ChoiceSchema(BaseModel):
    move: Play
    ev_bb: float = Field(description="From the decision on, so that folding is 0.")
    error: float
    top: bool = Field(description="It is the best, or about equal to it.")


class AgainstSchema(BaseModel):
    """What wins most from these very opponents."""

    best: Play
    choices: list[ChoiceSchema]
    loss_bb: float = Field(description="Of the choice played, or of sound play's in a hint. 0 if within the error.")
    why: str
    caveats: list[str]


class SoundPlay(BaseModel):
    best: Play
    choices: list[ChoiceSchema]
    strategy: dict[str, float] = Field(description="How often sound play takes each action, by its PHH notation.")
    why: str
    idea: str = Field(description="A key for the idea in `why`, or empty.")
    tip: str = Field(description="A read on these opponents, where another choice clearly wins more from them.")
    against: AgainstSchema | None = Field(description="Null where no opponent's odds are known.")
    caveats: list[str]


class HintSchema(SoundPlay):
    version: int
    exact: bool = Field(description="No value has a sampling error.")
    display: dict[str, Any] | None = Field(description="With `?display`, for the table's own page. It may change.")


class WarmingUp(BaseModel):
    detail: str


class DecisionSchema(SoundPlay):
    hand_id: int = Field(description="For `GET /hands/{id}/review`.")
    hand: int | None = Field(description="Its number at its table.")
    street: str
    cards: list[str]
    board: list[str]
    played: Play
    loss_bb: float
    grade: str
    mark: Mark | None


class ReviewSchema(BaseModel):
    status: Literal["done", "waiting", "failed"] = Field(description="While it is waiting, ask again in a second.")
    hands: int
    graded: int
    outdated: int = Field(description="Graded hands that have an earlier coach's grades, and are being graded again.")
    loss_bb: float = Field(description="Of the inaccuracies, mistakes and blunders.")
    decisions: list[DecisionSchema] = Field(description="Costliest first.")


def _move(action: Action, view: View) -> Play:
    cards = [str(card) for card in action.with_cards(view.hole).cards] if action.kind == "discard" else None
    return Play(action=action.kind, to=action.to or None, cards=cards, label=action_in_words(action, view))


def _choices(weighed: list[Choice], view: View) -> list[ChoiceSchema]:
    return [
        ChoiceSchema(move=_move(each.action, view), ev_bb=each.ev_bb, error=each.error, top=each.top)
        for each in weighed
    ]


def _against(against: Against, view: View) -> AgainstSchema:
    best, choices = _move(against.best, view), _choices(against.choices, view)
    return AgainstSchema(
        best=best, choices=choices, loss_bb=against.loss_bb, why=against.why, caveats=list(against.caveats)
    )


def _sound_play(said: Hint | Decision, view: View) -> dict[str, Any]:
    return {
        "best": _move(said.best, view),
        "choices": _choices(said.choices, view),
        "strategy": {str(each.action.with_cards(view.hole)): each.share for each in said.choices if each.share},
        "why": said.why,
        "idea": said.idea,
        "tip": said.tip,
        "against": said.against and _against(said.against, view),
        "caveats": list(said.caveats),
    }


def _turn(request: SignedRequest, table_id: UUID, version: int | None) -> tuple[SeatedGame, View, list[Bot | None]]:
    place = visits.for_coach(request.auth, table_id, version)
    if place.ranked:
        raise CoachOffError("the coach is off in ranked play")
    if version not in (None, place.version):
        raise games.StaleError(version or 0)
    view = place.sitting.view(place.chair)
    if view is None or place.sitting.actor != place.chair or view.kind == "face":
        raise IllegalError("you have no bet or discard to decide on now")
    RankedGuard(request.auth).keep(view, made_up=place.loaded_hand == place.sitting.table.number)
    return place, view, place.sitting.opponents()


@router.get("/tables/{uuid:table_id}/meter", response=MeterSchema)
def meter(request: SignedRequest, table_id: UUID, version: int | None = None) -> MeterSchema:
    """On your turn: your chance against what the opponents can hold, and the price of calling."""
    from sidepot.coach.meter import read_meter

    place, view, opponents = _turn(request, table_id, version)
    with allowance(request):
        read = read_meter(view, opponents)
    ranges = [
        Holding(seat=place.sitting.table.chairs[seat], grid=read.grids.get(seat), kinds=read.summaries.get(seat))
        for seat in sorted({*read.grids, *read.summaries})
    ]
    return MeterSchema(
        version=place.version,
        chance=read.chance,
        error=read.error,
        price=read.price,
        outs=list(read.outs),
        ranges=ranges,
        caveats=list(read.caveats),
    )


@router.get("/tables/{uuid:table_id}/hint", response={200: HintSchema, 202: WarmingUp})
def hint(
    request: SignedRequest, table_id: UUID, version: int | None = None, wait: bool = True
) -> HintSchema | JsonResponse:
    """On your turn: what sound play does.

    With `wait=false`, a room that is warming up answers from the nearest chart or, after the flop, with 202.
    """
    place, view, opponents = _turn(request, table_id, version)
    charted = not wait and warming.chart_stands_in(view)
    if not wait and not charted and not warming.is_ready(view):
        return JsonResponse({"detail": "the coach is warming up, which can take a minute the first time"}, status=202)

    from sidepot.coach import advice

    warming.wait_for_charts()
    with allowance(request):
        said = advice.chart_hint(view) if charted else advice.hint(view, opponents)
        display = card.hinted(view, said, charted) if "display" in request.GET else None
    if not charted:
        warming.note_ready(view)
    thinking.note_hint(request.auth)
    exact = not any(choice.error for choice in said.choices)
    return HintSchema(version=place.version, exact=exact, display=display, **_sound_play(said, view))


@router.get("/tables/{uuid:table_id}/review", response=ReviewSchema)
def review_game(request: SignedRequest, table_id: UUID) -> ReviewSchema:
    """The twenty costliest decisions in this table's finished hands."""
    return _review(reviews.of_game(request.auth, table_id))


@router.get("/hands/{int:hand_id}/review", response=ReviewSchema)
def review_hand(request: SignedRequest, hand_id: int) -> ReviewSchema:
    """Every decision in one of your kept hands."""
    return _review(reviews.of_hand(request.auth, own_entry(request, hand_id)))


@router.get("/tables/{uuid:table_id}/hands/{int:number}/review", response=ReviewSchema)
def review_numbered_hand(request: SignedRequest, table_id: UUID, number: int) -> ReviewSchema:
    """Every decision in the hand of this number, once it is over."""
    if (entry := Entry.objects.filter(user=request.auth, table_id=table_id, number=number).first()) is None:
        raise HttpError(404, "you have finished no such hand")
    return _review(reviews.of_hand(request.auth, entry))


def _review(review: reviews.Review) -> ReviewSchema:
    return ReviewSchema(
        status="waiting" if review.waiting else "failed" if review.failed else "done",
        hands=review.hands,
        graded=review.hands - review.waiting - review.failed,
        outdated=review.outdated,
        loss_bb=review.loss_bb,
        decisions=[_decision(moment) for moment in review.moments],
    )


def _decision(moment: reviews.Moment) -> DecisionSchema:
    view, made = moment.view, moment.decision
    return DecisionSchema(
        hand_id=moment.entry.pk,
        hand=moment.entry.number,
        street=view.state.game.streets[made.street],
        cards=list(map(str, view.hole)),
        board=list(map(str, view.board)),
        played=_move(made.played, view),
        loss_bb=made.loss_bb,
        grade=made.grade,
        mark=made.mark,
        **_sound_play(made, view),
    )
