"""Fills a new room with made-up people and games, through its pages and its API. See `room.py`."""

import re

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from sidepot.web.core import folder
from sidepot.web.core.limits import sweeping
from sidepot.web.people.accounts.models import User
from sidepot.web.server.host import restarts
from tests.compat.visiting import Visitor, run_jobs
from tests.history.site_hands import CASH, TOURNAMENT
from tests.web.coach_kit import blunder
from tests.web.served import skip_ahead

_PASSWORD = "Made up 4 the tests"
_STACK = 1500  # short, so that the coach has little to search
_RIVER = {"board": "Ks9d6h3c2s", "oop": "KK,87s:0.75", "ip": "JJ", "pot": 100, "stack": 100, "bets": "allin"}


def fill():
    """Gives the guide to the room: how each person gets in, what they look at, and what is left unfinished."""
    sweeping.sweep()  # as a room does soon after it opens
    host, entry = _register("tester")
    token = re.search(r'id="token">([^<]+)', host.client.post("/account/token").text)[1]
    Visitor().client.post("/sign-in", {"username": "tester", "password": "wrong"})
    host.submit("/appearance", front="jumbo", back="tide", icon="frog", felt="#224466")

    terms = {"stack": _STACK, "ending": "cash"}
    against_pro = host.submit("/new", game="nlhe", **terms, **{"seats-pro": 1, "seats-novice": 1})
    _mid_hand(host, host.finish(host.table(against_pro)))
    host.upload(f"{against_pro}/save", name="Friday’s game ♠")
    (save,) = set(re.findall(r"/saves/[\w-]{36}", host.get("/saves").text))
    (folder.data_folder() / "save.json").write_bytes(host.get(f"{save}/download").content)
    draw = host.send("/api/tables", game="draw", stack=_STACK, rebuys=True)
    draw = _mid_hand(host, host.finish(draw), late=True)

    mistake = blunder(User.objects.get(username="tester")).pk
    host.send(f"/api/hands/{mistake}/note", "put", note="Never again ♥")
    opponent = re.search(r"/opponents/b\w{16}", host.get("/opponents").text)[0]
    host.submit(opponent, note="Bets only when strong")
    imported = _import(host, "cash.txt", CASH + CASH[:400])
    overlapping = _import(host, "again.txt", CASH)
    host.submit("/charts", game="nlhe", seats=2, stacks="7,9", sizes="shove")
    solve = f"/api/solves/{host.send('/api/solves', name='Nuts or nothing', **_RIVER)['id']}"
    report = host.submit("/solver/reports/new", name="Jacks", flops=2, **_RIVER, **{"bets-flop-ip": "50"})
    ranked, ranked_entry = _register("ranked-tester")
    ranked_table = ranked.submit("/ranked/buy-in", lineup="kitchen")
    _ranked_hand(ranked, ranked.table(ranked_table))
    run_jobs()

    host.send(f"{solve}/play")
    host.submit("/learn/cards/questions", number=1, answer="1")
    quiz = host.submit("/drills/start/odds")
    host.submit(quiz, answer="0")
    answered = host.submit("/drills/start/beat-weak")
    host.submit(answered, answer="cc")
    questions = [host.submit("/drills/start/beat-weak")]

    # The jobs from here on are left in the queue.
    program = Visitor(token=(guest_token := Visitor().send("/api/guests")["token"]))
    omaha = _mid_hand(program, program.send("/api/tables", game="plo", bots=["chump"], stack=_STACK, rebuys=True))
    browser = Visitor()
    limit = browser.submit("/new", game="lhe", **terms, **{"seats-chump": 1})
    _mid_hand(browser, browser.table(limit), late=True)
    folded = host.send("/api/tables", bots=["chump"], stack=300)
    host.send(f"/api/tables/{folded['id']}/actions", version=folded["version"], action="fold")
    host.submit("/tracker/grades")
    waiting_import = _import(host, "tournament.txt", TOURNAMENT)
    waiting_solve = f"/api/solves/{host.send('/api/solves', **_RIVER | {'ip': 'QQ'})['id']}"
    friends = _paused_with_a_friend(host, program)
    tournament = _tournament_in_mid_hand(host)
    (folder.data_folder() / "crashed.running").touch()
    restarts.recover()

    draw, omaha = (f"/tables/{table['id']}" for table in (draw, omaha))
    everyones = ["/account/export", "/api/hands", "/api/notes"]
    reviews = [f"/api/hands/{mistake}/review", f"/api{against_pro}/hands/1/review", f"/api{draw}/hands/1/review"]
    pages = dict.fromkeys([against_pro, draw, "/", "/new", "/continue", "/progress", "/drills", quiz, *questions], "")
    pages |= {"/account": "Ÿ-Test", "/saves": "Friday’s game ♠", "/notes": "Pro", "/imports": "cash.txt"}
    pages |= {f"/hands/{mistake}": "Never again ♥", opponent: "Bets only when strong", "/solver": "Nuts or nothing"}
    pages |= {answered: 'id="verdict"', "/hands": "", "/api/statistics": "", "/healthz": "", "/api/openapi.json": ""}
    pages[report] = "Flop by flop"
    pages["/learn"] = "Carry on"
    pages |= {friends: "", f"{friends}/sheet": "Bøb", tournament: ""}
    own = [f"/api{against_pro}", f"/api{draw}", imported, waiting_import, solve, f"{solve}/spot", *reviews]
    own += [overlapping, f"/api{tournament}", f"/api{friends}", f"/api{friends}/sheet"]
    ranked_pages = {"/ranked/ledger": "", "/leaderboard": "ranked-tester", ranked_table: ""}
    people = {
        "account": (entry, [*everyones, *own], pages),
        "account's program": ({"token": token}, [f"/api/hands/{mistake}"], {}),
        "ranked player": (ranked_entry, [*everyones, f"/api{ranked_table}"], ranked_pages),
        "guest's program": ({"token": guest_token}, [f"/api{omaha}"], {}),
        "guest's browser": ({"session": browser.session}, [f"/api{limit}"], {limit: ""}),
    }
    tables = [("account", against_pro), ("account", draw), ("ranked player", ranked_table)]
    guide = {
        "people": {name: dict(zip(("entry", "answers", "pages"), it, strict=True)) for name, it in people.items()},
        "left": {
            "tables": [*tables, ("guest's program", omaha), ("guest's browser", limit)],
            "friends": friends,
            "tournament": tournament,
            "save": f"{save}/load",
            "questions": questions,
            "review": f"/api/tables/{folded['id']}/hands/1/review",
            "import": waiting_import,
            "solve": waiting_solve,
            "bout": f"{solve}/play",
            "solution": [f"{solve}/play", f"{solve}/node?line=allin"],
        },
    }
    ours = [model for model in apps.get_models() if model.__module__.startswith("sidepot.")]
    empty = [model._meta.label for model in ours if not model._base_manager.exists()]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    connection.close()
    return guide, empty


def _register(username):
    visitor, entry = Visitor(), {"username": username, "password": _PASSWORD}
    details = {"first_name": "Made-up", "last_name": "Ÿ-Test", "email": f"{username}@example.org"}
    visitor.submit("/register", **details, **entry, password_again=_PASSWORD)
    return visitor, entry


def _paused_with_a_friend(host, friend):
    """In mid-hand. Gives its address."""
    table = host.send("/api/tables", open_seats=2, bots=["pro"], name="Ann")
    friend.send(f"/api/invites/{table['invite']}", name="Bøb")
    host.act(host.deal(table))
    for command in {"do": "say", "text": "Back soon ♠"}, {"do": "pause"}:
        host.send(f"/api/tables/{table['id']}/commands", **command)
    return f"/tables/{table['id']}"


def _tournament_in_mid_hand(visitor):
    """Against bots, so it waits at the visitor's turn. Gives its address."""
    tournament = visitor.send("/api/tournaments", bots=["chump", "chump"], stack=_STACK)
    while not visitor.table(f"/tables/{tournament['table']}")["legal"]:
        skip_ahead(1)
    return f"/tournaments/{tournament['id']}"


def _import(visitor, name, text):
    return f"/api/imports/{visitor.upload('/api/imports', files=SimpleUploadedFile(name, text.encode()))['id']}"


def _mid_hand(visitor, table, late=False):
    """Plays on to a turn of the visitor's. A `late` one comes after the flop or the draw."""
    while table["hand_over"] or (late and not table["board"] and table["seats"][table["seat"]]["drew"] is None):
        table = visitor.deal(table) if table["hand_over"] else visitor.act(table)
    return table


def _ranked_hand(visitor, table):
    """One hand is in the ledger, and the next has begun. It is folded, since a ranked stack can be lost for good."""
    if not table["hand_over"]:
        table = visitor.send(f"/api/tables/{table['id']}/actions", version=table["version"], action="fold")
    _mid_hand(visitor, table)
