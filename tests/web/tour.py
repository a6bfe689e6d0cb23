"""A walk through every page, with data in it. Each leg yields a stop's name while the tab shows it."""

from functools import partial
from urllib.parse import urlsplit
from uuid import uuid4

from django.template.loader import render_to_string
from playwright.sync_api import expect

from sidepot.play import Player, Sitting
from sidepot.play.live.table import HouseRules
from sidepot.play.tournament.state import Hosting
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Action, Stakes
from sidepot.web.people.accounts import mail
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import tables
from sidepot.web.play.table import games
from sidepot.web.play.tournaments import director
from sidepot.web.play.tournaments.models import Entrance
from sidepot.web.study.notepad.models import Entry
from tests.history.site_hands import CASH, TOURNAMENT
from tests.web import ranked_kit
from tests.web.coach_kit import blunder, facing_the_bet
from tests.web.play.test_browser import heads_up, scripted, settled
from tests.web.reports_kit import stopped_report

COMPILING = 180_000  # milliseconds, for an answer whose kernels may not be cached yet


def _answer(page, route, request=None):
    route.fulfill(body=page, content_type="text/html")


class Tour:
    def __init__(self, tab, settings, run_jobs):
        self.tab, self.settings, self.run_jobs = tab, settings, run_jobs
        self.user = ranked_kit.player("ada", points=120)

    def legs(self):
        playing = self.table, self.friends, self.tournaments, self.lobby, self.ranked
        return self.stranger, self.mishaps, *playing, self.review, self.drills, self.course, self.tools, self.account

    def sign_in(self, user):
        name = self.settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": ranked_kit.browser(user).cookies[name].value}
        self.tab.goto("/healthz")
        self.tab.context.add_cookies([cookie | {"url": self.tab.url}])
        self.tab.evaluate("""localStorage["sidepot.preferences.v1"] = '{"speed": "instant"}'""")

    def visit(self, *paths):
        for path in paths:
            self.tab.goto(path)
            yield path

    def press(self, name, role="button"):
        self.tab.get_by_role(role, name=name).first.click()
        self.tab.wait_for_load_state()

    def opened(self, button):
        self.press(button)
        expect(self.tab.locator("dialog[open], :popover-open").first).to_be_visible()
        yield f"dialog: {button}"
        self.tab.keyboard.press("Escape")

    def sit(self, sitting):
        self.tab.goto(f"/tables/{games.sit_down(self.user, sitting, 0).table_id}")
        settled(self.tab)

    def stranger(self):
        yield from self.visit("/")
        yield from self.opened("Menu")
        yield from self.visit("/new", "/rules", "/demo", "/about", "/faces", "/faces/smile", "/study", "/progress")
        yield from self.visit("/ranked", "/account", "/sign-in", "/reset", "/nowhere")
        self.tab.goto("/register")
        self.tab.get_by_label("Username").fill("ada")
        self.press("Register")
        yield "a form with faults"
        yield from self.visit(urlsplit(mail.reset_link(self.user)).path)

    def mishaps(self):
        yield from self.visit(f"/tables/{uuid4()}")
        self.settings.SIGN_UPS, self.settings.EMAIL_HOST = False, "127.0.0.1"  # the form is only looked at
        yield from self.visit("/register", "/reset")
        self.settings.SIGN_UPS, self.settings.EMAIL_HOST = True, ""
        self.sign_in(create_guest())
        yield from self.visit("/account")
        context = {"why": "There is too much of it.", "minutes": 5, "what": "the room's disk is full"}
        for name in "400", "403_csrf", "500", "refused", "accounts/wait", "host/outage":
            page = render_to_string(template := f"{name}.html", context)
            self.tab.route("**/mishap", partial(_answer, page), times=1)
            self.tab.goto("/mishap")
            yield template

    def table(self):
        self.sign_in(self.user)
        bots = ["weak", "tight", "chump", "goldfish", "aggressive"]
        self.sit(Sitting.start([Player("You"), *map(Player.of_bot, bots)], seed=3, button=0))
        expect(self.tab.locator("#meter")).to_contain_text("Win", timeout=COMPILING)
        yield "table: your turn"
        yield from self.opened("Settings and help")
        yield from self.opened("Save")
        self.press("Save")
        self.press("Save game")
        while settled(self.tab) == "moves":
            self.tab.click("#call")
        yield "table: showdown"
        yield from self.opened("Deal checked")
        yield from self.opened("Change opponent")
        self.press("Settings and help")
        self.tab.locator("#seat-statistics").get_by_label("On").check()
        self.tab.keyboard.press("Escape")
        self.tab.wait_for_selector(".habits")
        yield "table: statistics"
        yield from self.opened("Statistics of Tight")

        self.sign_in(self.user)
        self.sit(facing_the_bet())
        self.press("Hint")
        expect(self.tab.locator("#best")).to_have_text("Fold", timeout=COMPILING)
        yield "table: a hint"
        self.sit(scripted(heads_up(button=1), Action.call()))
        yield from self.opened("Fold")
        self.tab.fill("#size", "1")
        yield "table: a size too low"

        self.sit(Sitting.start([Player("You"), Player.of_bot("mirror")], "draw", seed=1))
        yield "table: faces"
        self.tab.evaluate("document.getElementById('camera').showModal()")  # this browser has no camera
        yield "table: the camera"
        self.tab.keyboard.press("Escape")
        self.press("Frown")
        while settled(self.tab) == "moves":
            self.tab.click("#call")
        self.tab.keyboard.press("1")
        yield "table: the draw"

    def friends(self):
        terms = HouseRules("nlhe", 6, Stakes(), 10_000)
        others = tables.open_table(create_guest(), "Bob", terms, ["tight"])
        own = tables.open_table(self.user, "Ada", terms, ["tight"])
        yield from self.visit("/friends", f"/join/{others.invite}", "/join/withdrawn", f"/tables/{own.table_id}/sheet")
        yield from self.visit(f"/tables/{own.table_id}")
        for button in "Invite friends", "Table: players", "Add a bot":
            yield from self.opened(button)

    def tournaments(self):
        structure = TournamentStructure(level_minutes=10, break_every=3, late_levels=2, ante_from=2)
        others = director.open_tournament(create_guest(), "Bob", structure, ["tight"], 2, Hosting())
        own = director.open_tournament(self.user, "Ada", structure, ["tight"], 2, Hosting())
        yield from self.visit("/tournaments/new", f"/join/{others.invite}", f"/tournaments/{own.id}", "/tournaments")
        self.press("Play: 45-player field")
        yield "table: a tournament"
        self.press("Tournament: standings")
        yield "dialog: Tournament"
        self.press("Standings and structure", "link")
        yield "a tournament's standings"
        Entrance.objects.filter(user=self.user).update(place=2, prize=300, cost=100)
        yield from self.visit("/tournaments/results", "/ranked/sit-and-gos")

    def lobby(self):
        yield from self.visit(f"/tables/{uuid4()}")
        yield from self.visit("/", "/continue", "/notes", "/appearance", "/saves")
        yield from self.opened("Rename")

    def ranked(self):
        for rival in ranked_kit.player("grace"), ranked_kit.player("Conservative_Charlie_99"):
            ranked_kit.finish(rival, ranked_kit.sit(rival))
        self.tab.goto("/ranked")
        self.press("Buy in")
        while settled(self.tab) == "moves":
            self.tab.click("#call")
        table = urlsplit(self.tab.url).path
        yield "table: ranked"
        yield from self.visit("/ranked", f"{table.replace('tables', 'ranked')}/cash-out")
        yield from self.visit("/ranked/ledger", "/shop", "/leaderboard")

    def review(self):
        Entry.objects.all().update(loss_bb=0)  # so that the coach spends no time on them
        entry = blunder(self.user)
        yield from self.visit(f"/hands/{entry.pk}/review")
        self.tab.goto("/imports")
        histories = "".join([CASH, CASH[:400], TOURNAMENT]).encode()
        self.tab.set_input_files("[name=files]", {"name": "Friday.txt", "mimeType": "text/plain", "buffer": histories})
        self.press("Import")
        self.run_jobs()
        yield from self.visit("/imports")
        self.press("left out", "link")
        yield "an import's refusals"
        self.tab.goto(f"/hands/{entry.pk}/review")
        self.tab.locator(".numbers summary").first.click()
        yield "a review"
        self.press("Try again", "link")
        yield "try again"
        self.press("Fold")
        yield "try again: the verdict"
        yield from self.visit(f"/tables/{entry.table_id}/review", f"/hands/{entry.pk}?at=99", "/hands")
        yield from self.visit("/progress", "/progress/bots", "/opponents")
        self.press("Weak", "link")
        yield "an opponent"
        reports = ("", "/statistics", "/breakdown", "/grid", "/sessions", "/hands?statistic=vpip", "?kind=tournaments")
        yield from self.visit(*(f"/tracker{report}" for report in reports))

    def drills(self):
        yield from self.visit("/drills/spot", "/drills")
        self.tab.click("[formaction$='/odds']")
        self.tab.wait_for_selector(".seat")
        yield "a drill"
        self.tab.locator(".answers button").first.click()
        self.tab.wait_for_selector("#verdict")
        yield "a drill's verdict"
        yield from self.visit("/icm", "/drills/trainer")
        self.tab.click(".plan .gold", timeout=COMPILING)
        self.tab.locator(".answers button").first.click()
        self.tab.wait_for_selector("#chart [aria-selected]")
        yield "the trainer's verdict"

    def course(self):
        yield from self.visit("/learn", "/learn/words", "/learn/cards", "/learn/opening?page=3", "/learn/cards?page=2")
        yield from self.opened("hole cards")
        yield from self.visit("/learn/cards/questions")
        for number in range(7):
            self.tab.locator(".answers button").first.click()
            self.tab.wait_for_selector("#verdict")
            if not number:
                yield "a lesson's verdict"
            self.tab.click(".onward a")
        self.tab.wait_for_selector(".medal")
        yield "a lesson's result"

    def tools(self):
        self.tab.goto("/equity?hand=AhKh&hand=QQ%2B,AQs&board=Qh7h2c9s")
        self.tab.wait_for_selector("#calculator[data-state=ready]", timeout=COMPILING)
        yield "the calculator"
        yield from self.opened("Player 1: pick cards")
        self.tab.goto("/charts?seats=3&line=raise&hand=AKs", timeout=COMPILING)
        self.tab.click("#more")
        yield "a preflop chart, and the form for another table"
        yield from self.visit("/charts?seats=3&line=raise,fold,call", "/charts?stack=33")
        self.tab.goto("/solver/new")
        expect(self.tab.locator("#status")).to_contain_text("MB allowed", timeout=COMPILING)
        yield "a new solve"
        self.tab.goto("/solver")
        self.press("A river")
        yield "a solve that waits"
        self.run_jobs()
        self.tab.wait_for_selector(".move")
        yield "a solution"
        yield from self.opened("Lock hands")
        self.press("Play it", "link")
        self.tab.locator("#plays button").first.click()
        expect(self.tab.locator("#score")).to_contain_text("of 1 choice")
        yield "play against a solution"
        report = f"/solver/reports/{stopped_report(self.user).pk}"
        yield from self.visit("/solver", "/solver/reports/new", "/solver/reports", report)
        self.press("Go on")
        yield "a report under way"
        self.press("Stop")

    def account(self):
        yield from self.visit("/account", "/account/password", "/account/delete")
        self.tab.goto("/account/token")
        self.press("Make a new token")
        yield "a new token"
        yield from self.visit("/admin/")
        User.objects.filter(pk=self.user.pk).update(is_superuser=True)
        yield from self.visit("/admin/", "/admin/accounts/user/", f"/admin/accounts/user/{self.user.pk}/change/")
