"""What a person does with saves. Only practice games get in, and only practice games come out."""

from uuid import UUID

from django.db import IntegrityError, transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from sidepot.errors import IllegalError, SidepotError
from sidepot.play import Sitting
from sidepot.play.tournament.room.saved import SavedTournament
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends.models import is_shared
from sidepot.web.play.saves import names
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table import games
from sidepot.web.play.table.models import SeatedGame
from sidepot.web.play.tournaments import director

MOST_SAVES = 100


class NameTakenError(SidepotError):
    def __init__(self, name: str) -> None:
        super().__init__(f"you already have a save named “{name}”")


def find(user: User, save_id: UUID) -> Save:
    return get_object_or_404(Save, id=save_id, user=user)


def saves_of(user: User) -> list[Save]:
    """The latest first. They are sorted here, since MySQL has no room to sort their JSON."""
    return sorted(Save.objects.filter(user=user), key=lambda found: found.saved, reverse=True)


def save(user: User, table_id: UUID, name: str, overwrite: bool) -> str:
    """Returns the name as it was stored."""
    sitting, name = _moment(user, table_id), names.checked(name)
    same_name = Save.objects.filter(user=user, key=names.key(name))
    changes = {"name": name, "sitting": sitting.to_json(), "chair": _persons_chair(sitting), "saved": timezone.now()}
    if not (overwrite and same_name.update(**changes)):
        _add(user, name, sitting)
    return name


def keep(user: User, name: str, sitting: Sitting | SavedTournament) -> str:
    """Stores an uploaded game under the first free name, so that nothing is overwritten."""
    candidates = names.numbered(name)
    while True:
        try:
            return _add(user, next(candidates), sitting).name
        except NameTakenError:
            continue


def load(user: User, save_id: UUID) -> SeatedGame:
    """Opens a new table, so the save stays as it is and no game in progress is lost."""
    found = find(user, save_id)
    sitting = Sitting.from_json(found.sitting)
    sitting.require_bots()
    return games.resume(user, sitting, found.chair)


def rename(user: User, save_id: UUID, name: str) -> str:
    found, name = find(user, save_id), names.checked(name)
    try:
        with transaction.atomic():
            Save.objects.filter(id=found.id).update(name=name, key=names.key(name))
    except IntegrityError:
        raise NameTakenError(name) from None
    return name


def _add(user: User, name: str, sitting: Sitting | SavedTournament) -> Save:
    chair, key, own = _persons_chair(sitting), names.key(name), Save.objects.filter(user=user)
    if own.filter(key=key).exists():
        raise NameTakenError(name)
    if own.count() >= MOST_SAVES:
        raise IllegalError(f"you can keep {MOST_SAVES} saves: delete or overwrite one first")
    try:
        with transaction.atomic():
            return own.create(
                user=user, name=name, key=key, sitting=sitting.to_json(), chair=chair, saved=timezone.now()
            )
    except IntegrityError:  # another request took the name meanwhile
        raise NameTakenError(name) from None


def _moment(user: User, table_id: UUID) -> Sitting | SavedTournament:
    if is_shared(table_id):
        return director.save(user, table_id)
    place = games.look(user, table_id)
    if place.ranked:
        raise IllegalError("a ranked game can't be saved: it waits for you on the home page")
    return place.sitting


def _persons_chair(sitting: Sitting | SavedTournament) -> int:
    if isinstance(sitting, SavedTournament):
        return sitting.person.chair or 0
    people = [chair for chair, player in enumerate(sitting.players) if not player.bot]
    if len(people) != 1:
        raise IllegalError(f"a saved game must seat exactly one person, and this one seats {len(people)}")
    if sitting.view(people[0]) is None:
        raise IllegalError("this game's person has no chips left to play with")
    return people[0]
