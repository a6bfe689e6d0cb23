"""Every route of the room, and an account that owns one of everything that a route can name."""

import re
from contextlib import contextmanager
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, get_resolver

from sidepot.coach.drills.puzzle import Puzzle
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.results import Choice, Decision
from sidepot.play.live.table import HouseRules
from sidepot.play.tournament.state import Hosting
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Action, Stakes
from sidepot.web.api import api
from sidepot.web.people.accounts.guests import issue_token
from sidepot.web.play.friends import tables
from sidepot.web.play.saves import saving
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table import games
from sidepot.web.play.tournaments import director
from sidepot.web.study.drills import practice
from sidepot.web.study.imports import uploads
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import Entry, StatTally
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.solver import solves
from sidepot.web.study.solver.ordering.presets import PRESETS
from tests.web.coach_kit import facing_the_bet
from tests.web.ranked_kit import player
from tests.web.reports_kit import stopped_report

SECRET = "owners-own-words"
SPOT = PRESETS["bluffs"].order.model_dump() | {"name": SECRET}


def _patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from _patterns(entry, route) if isinstance(entry, URLResolver) else [route]


def routes():
    """As `/tables/{table_id}`."""
    plain = (re.sub(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", r"{\1\2}", route) for route in _patterns(get_resolver()))
    return sorted({"/" + re.sub(r"[\^$]|\\Z", "", route) for route in plain})


def api_methods():
    return {path: [method.upper() for method in item] for path, item in api.get_openapi_schema()["paths"].items()}


class Owner(NamedTuple):
    user: object
    token: str
    ids: dict


def owner():
    """At their table it is their turn in the second hand. Their solve and their import wait for `run_jobs`."""
    user = player("ada")
    table_id = games.sit_down(user, facing_the_bet(), 0).table_id
    games.act(user, table_id, 1, Action.fold())
    entry, fold = Entry.objects.get(user=user), Action.fold()
    record_grades(entry, [Decision(2, 0, fold, fold, [Choice(fold, 0, 0)], 0, "best", "", "", ())])
    notes.note_hand(entry, SECRET)
    assert not games.deal(user, table_id, 2).sitting.game_over
    saving.save(user, table_id, SECRET, overwrite=False)
    rival = Rival.of(SECRET)
    StatTally.objects.create(user=user, topic="rival", key=rival.key, name=rival.name, game="nlhe", source="imported")
    puzzle = Puzzle(DrillSpot.of(entry.view(), entry.opponents(), 2))
    upload = uploads.receive(user, [SimpleUploadedFile(SECRET, b"no hands")], "")
    ids = {
        "table_id": table_id,
        "shared_id": tables.open_table(user, SECRET, HouseRules("nlhe", 2, Stakes(), 1000), []).table_id,
        "tournament_id": director.open_tournament(
            user, SECRET, TournamentStructure(level_hands=5), [], 1, Hosting()
        ).id,
        "entry_id": entry.pk,
        "hand_id": entry.pk,
        "save_id": Save.objects.get(user=user).pk,
        "question_id": practice.pose(user, practice.OWN, lambda _: puzzle).pk,
        "solve_id": solves.start(user, PRESETS["bluffs"].order.model_copy(update={"name": SECRET}), 10**5).pk,
        "report_id": stopped_report(user, SECRET).pk,
        "upload_id": upload.pk,
        "import_id": upload.pk,
        "key": rival.key,
    }
    return Owner(user, issue_token(user), ids)


# What a path can name that is nobody's.
COMMON = {"number": 1, "event": 2, "face": "smile", "drill": "mistakes", "kind": "backs", "rest": "x"}
COMMON |= {"uidb64": "MQ", "token": "x", "object_id": 1, "content_type_id": 1, "app_label": "accounts", "url": "x"}
COMMON |= {"code": "x", "leak": "open.tight", "lesson": "cards"}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
