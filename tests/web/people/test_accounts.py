import json
import re
import threading
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt, AccessFailureLog
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test import Client

from sidepot.web import settings as real_settings
from sidepot.web.people.accounts import mail
from sidepot.web.people.accounts.forms import RegisterForm
from sidepot.web.people.accounts.guests import issue_token, owner_of
from sidepot.web.people.accounts.models import Attempt, User
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable
from sidepot.web.server.host import chores

pytestmark = pytest.mark.django_db

PASSWORD, NEW_PASSWORD = "violet kettle harbour", "granite otter lantern"
ADA = {"first_name": "Augusta", "last_name": "Lovelace", "username": "Ada", "email": "countess@example.org"}
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def register(client, password=PASSWORD, **changes):
    return client.post("/register", ADA | {"password": password, "password_again": password} | changes, follow=True)


def sign_in(client, username="Ada", password=PASSWORD, **more):
    return client.post("/sign-in", {"username": username, "password": password, **more})


def signed_in(client):
    return client.get("/account/password").status_code == 200


def faults(page):
    """The errors that a page shows, by field."""
    return dict(re.findall(r'id="id_(\w+)_error"[^>]*>(.*?)</div>', page.text))


def guest_with_a_game():
    guest = Client()
    return guest, guest.post("/play").url


def sent(mailoutbox):
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()
    return mailoutbox


def dump():
    """Every row of every table as the database has it, and the sessions decoded."""
    rows = [session.get_decoded() for session in Session.objects.all()]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return repr(rows).lower()


@pytest.fixture
def ada(client):
    register(client)
    return User.objects.get()


def test_registering_is_confirmed_and_signs_in(client):
    assert "Welcome, Ada. Your account is ready." in register(client).text
    assert signed_in(client)
    assert User.objects.values(*ADA).get() == ADA


def test_each_missing_field_is_marked_in_place(client):
    assert faults(client.post("/register", {})).keys() == {"username", "email", "password", "password_again"}


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"username": "aDA"}, "username", "taken"),
        ({"username": "Guest-1"}, "username", "kept for guests"),
        ({"username": "<script>"}, "username", "only the letters"),
        ({"email": "nobody"}, "email", "not an e-mail"),
        ({"first_name": "x" * 101}, "first_name", "at most 100"),
        ({"last_name": "a\0b"}, "last_name", "Null"),
        ({"password": "k3!x"}, "password", "too short"),
        ({"password": "password123"}, "password", "too common"),
        ({"password": "Lovelace1815"}, "password", "too similar"),
        ({"password": "zqzqzqzqzqzq"}, "password", "too few"),
        ({"password_again": NEW_PASSWORD}, "password_again", "differ"),
    ],
)
def test_a_bad_field_is_marked_and_logged_and_makes_no_account(ada, changes, field, cause):
    shown = faults(register(Client(), **{"username": "Grace"} | changes))

    assert list(shown) == [field]
    assert cause in shown[field]
    assert Attempt.objects.get(kind="refused").faults.startswith(field)
    assert User.objects.count() == 1


def test_the_database_itself_refuses_a_name_taken_in_the_same_instant(ada, monkeypatch):
    monkeypatch.setattr(RegisterForm, "clean_username", lambda form: form.cleaned_data["username"])

    assert "taken" in faults(register(Client(), username="ADA"))["username"]


def test_odd_names_stay_text(client):
    register(client, first_name='"><script>🂡', last_name="=1+1")

    assert 'value="&quot;&gt;&lt;script&gt;🂡"' in client.get("/account").text
    assert json.loads(client.get("/account/export").getvalue())["accounts"]["last_name"] == "=1+1"


def test_a_stolen_ciphertext_typed_as_a_name_is_not_decrypted(ada):
    stolen = User._meta.get_field("email").get_prep_value(ADA["email"])

    assert User.objects.get(pk=User.objects.create(username="thief", first_name=stolen).pk).first_name == stolen


def test_passwords_are_argon2(client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    register(client)

    assert User.objects.get().password.startswith("argon2$argon2id$")


def test_a_guest_keeps_their_games_by_registering_or_by_signing_in(client):
    first, first_game = guest_with_a_game()
    register(first)
    second, second_game = guest_with_a_game()
    sign_in(second)
    sign_in(client)

    assert [client.get(game).status_code for game in (first_game, second_game)] == [200, 200]
    assert User.objects.count() == 1


def test_signing_in_ignores_case_and_returns_only_to_this_room(ada, client):
    client.post("/sign-out")
    assert client.get("/account/password").url == "/sign-in?next=%2Faccount%2Fpassword"

    assert sign_in(Client(), "Adá").status_code == 200
    assert sign_in(client, " ADA ", next="/account").url == "/account"
    assert sign_in(Client(), next="//elsewhere.example/").url == "/"


def test_five_failures_lock_that_name_at_that_address_for_a_while(ada):
    tries = [sign_in(Client(), name, "wrong").status_code for name in ("Ada", "ada", "ADA", "aDa", "adA")]

    assert tries == [200, 200, 200, 200, 429]
    assert AccessFailureLog.objects.filter(username="Ada", attempt_time__gte=ada.joined).count() == 5
    assert "Wait 15 minutes" in sign_in(Client()).text
    assert sign_in(Client(), "Grace").status_code == 200
    assert sign_in(Client(REMOTE_ADDR="127.0.0.2")).status_code == 302
    AccessAttempt.objects.update(attempt_time=ada.joined - timedelta(minutes=16))
    assert sign_in(Client()).status_code == 302


def test_failed_registrations_are_throttled_for_a_while(client, settings):
    settings.LIMITS = 1
    assert [client.post("/register", {}).status_code for _ in range(21)] == [200] * 20 + [429]
    assert register(client).status_code == 429
    Attempt.objects.update(time=F("time") - timedelta(minutes=16))
    assert "Welcome" in register(client).text


def test_changing_the_password_takes_the_old_one_and_signs_other_browsers_out(ada, client):
    other = Client()
    sign_in(other)

    assert list(faults(client.post("/account/password", {"password": "wrong"} | NEW))) == ["password"]
    client.post("/account/password", {"password": PASSWORD} | NEW)
    assert (signed_in(client), signed_in(other)) == (True, False)
    assert [sign_in(Client(), password=word).status_code for word in (PASSWORD, NEW_PASSWORD)] == [200, 302]


def test_a_mailed_link_resets_the_password_once(ada, client, settings, mailoutbox):
    settings.LIMITS = 1
    settings.EMAIL_HOST = "127.0.0.1"
    client.post("/account", ADA | {"email": "ada@example.org", "password": PASSWORD})
    visitor = Client()
    answers = [visitor.post("/reset", {"username": typed}).url for typed in (ADA["email"], "ADA@example.org")]
    [letter] = [letter for letter in sent(mailoutbox) if "Reset" in letter.subject]
    link = re.search(r"/reset/\S+", letter.body).group()
    visitor.post(visitor.get(link).url, NEW)

    assert (answers, letter.to) == (["/sign-in"] * 2, ["ada@example.org"])
    assert sign_in(visitor, password=NEW_PASSWORD).status_code == 302
    assert "has been used" in Client().get(link, follow=True).text
    *allowed, sixth = [visitor.post("/reset", {"username": "x"}) for _ in range(4)]
    assert [answer.status_code for answer in (*allowed, sixth)] == [302, 302, 302, 429]
    assert ("Too many links" in sixth.text, 'href="/reset"' in sixth.text) == (True, False)


def test_without_mail_the_reset_page_names_the_hosts_command(client):
    assert "sidepot host reset-password" in client.get("/reset").text


def test_an_export_holds_my_data_and_nobody_elses(ada, client):
    client.post("/play")
    guest_with_a_game()
    text = client.get("/account/export").getvalue().decode()

    assert ADA.items() <= json.loads(text)["accounts"].items()
    assert [str(table.id) in text for table in StoredTable.objects.order_by("created")] == [True, False]
    assert ada.password not in text


def test_deleting_takes_the_password_and_leaves_no_trace(client):
    register(client, username="ada.byron")
    client.post("/play")

    assert list(faults(client.post("/account/delete", {"password": "wrong"}))) == ["password"]
    assert "ada.byron" in dump()
    client.post("/account/delete", {"password": PASSWORD})
    assert "ada.byron" not in dump()
    assert not StoredTable.objects.exists()


def test_a_dump_of_the_database_shows_no_name_address_or_password(ada, client, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    register(Client())
    for typed in (ADA["email"], PASSWORD, "Augusta Lovelace", "Ada"):
        sign_in(Client(), typed, NEW_PASSWORD)
    Client().post("/reset", {"username": ADA["email"]})
    client.post("/account/password", {"password": NEW_PASSWORD} | NEW)
    User.objects.update(is_superuser=True)
    edit = ADA | {"last_name": "Noel-King", "is_active": "on", "is_superuser": "on"}
    assert client.post(f"/admin/accounts/user/{ada.pk}/change/", edit).status_code == 302
    everything = dump()

    assert "changed" in everything  # the admin's log is in it
    assert AccessFailureLog.objects.count() == 5
    secrets = ["augusta", "lovelace", "noel-king", "countess", "example.org", PASSWORD, NEW_PASSWORD]
    assert [secret for secret in secrets if secret in everything] == []


def test_guests_can_be_switched_off_and_an_earlier_one_can_still_register(client, settings, program):
    guest, game = guest_with_a_game()
    settings.GUESTS = False

    assert client.post("/play").url == "/sign-in"
    assert [client.post("/api/guests").status_code, program.post("tables").status_code] == [403, 401]
    assert guest.get(game).status_code != 200
    register(guest)
    assert guest.get(game).status_code == 200


def test_sign_ups_can_be_switched_off(client, settings):
    settings.SIGN_UPS = False

    assert register(client).status_code == 403
    assert not User.objects.exists()


def test_an_accounts_token_works_until_it_is_revoked(ada, client):
    token = client.post("/account/token").context["token"]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    table = f"/api/tables/{games.open_table(ada, 'nlhe', ['weak']).table_id}"

    assert program.get(table).status_code == 200
    client.post("/account/token", {"revoke": ""})
    assert program.get(table).status_code == 401


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=F("expire_date") - timedelta(days=401)),
        lambda: Session.objects.update(session_data=Session.objects.get().session_data[:-2]),
        lambda: User.objects.update(password="!another"),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["signed out", "expired", "damaged", "password changed", "suspended"],
)
def test_the_api_takes_a_session_for_just_as_long_as_the_pages_do(client, end):
    client.force_login(User.objects.create(username="Ada"))
    assert (client.get("/api/notes").status_code, signed_in(client)) == (200, True)

    end()

    assert (client.get("/api/notes").status_code, signed_in(client)) == (401, False)


def test_a_token_gives_its_owner_as_stored_and_nobody_once_they_are_deactivated():
    user = User.objects.create(username="Ada")
    token = issue_token(user)
    found = owner_of(token)
    assert (found.pk, found.username, found.is_guest, found.is_active) == (user.pk, "Ada", False, True)

    User.objects.update(is_active=False)

    assert owner_of(token) is None


@pytest.fixture
def host(db):
    client = Client()
    client.force_login(User.objects.create(username="host", is_superuser=True))
    return client


def edit(host, user, **changes):
    return host.post(f"/admin/accounts/user/{user.pk}/change/", ADA | {"is_active": "on"} | changes)


def test_a_new_address_takes_the_password_and_the_old_address_is_told(ada, client, settings, mailoutbox):
    settings.EMAIL_HOST, moved = "127.0.0.1", ADA | {"email": "new@example.org"}
    old_link = mail.reset_link(ada)

    for wrong in ("", "wrong"):
        assert list(faults(client.post("/account", moved | {"password": wrong}))) == ["password"]
    assert client.post("/account", ADA | {"first_name": "Ada"}).status_code == 302
    assert (User.objects.get().email, sent(mailoutbox), AccessFailureLog.objects.count()) == (ADA["email"], [], 1)

    client.post("/account", moved | {"password": PASSWORD})
    assert (User.objects.get().email, [letter.to for letter in sent(mailoutbox)]) == (moved["email"], [[ADA["email"]]])
    assert "has been used" in Client().get(old_link, follow=True).text


def test_the_old_address_is_told_of_the_hosts_change_too(
    ada, host, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.EMAIL_HOST = "127.0.0.1"
    with django_capture_on_commit_callbacks(execute=True):
        edit(host, ada, first_name="Ada")
    with django_capture_on_commit_callbacks(execute=True):
        edit(host, ada, email="new@example.org")

    assert [letter.to for letter in sent(mailoutbox)] == [[ADA["email"]]]


def test_the_address_signs_in_and_shares_the_names_five_tries(ada):
    assert sign_in(Client(), " Countess@Example.org ").status_code == 302

    tries = [sign_in(Client(), typed, "wrong").status_code for typed in ["Ada", ADA["email"]] * 2 + ["Ada"]]

    assert tries == [200, 200, 200, 200, 429]
    assert sign_in(Client(), ADA["email"]).status_code == 429


def test_at_a_shared_address_the_password_picks_the_account_and_guesses_lock_both(ada):
    register(Client(), NEW_PASSWORD, username="Byron")
    for password, name in (PASSWORD, "Ada"), (NEW_PASSWORD, "Byron"):
        sign_in(client := Client(), ADA["email"], password)
        assert client.get("/account").context["user"].username == name
    assert not AccessFailureLog.objects.exists()

    for _ in range(5):
        sign_in(Client(), ADA["email"], "wrong")

    assert [sign_in(Client(), typed, NEW_PASSWORD).status_code for typed in ("Byron", ADA["email"])] == [429, 429]


def test_a_suspension_is_told_only_to_someone_with_the_password(ada):
    User.objects.update(is_active=False)

    for typed in ("Ada", ADA["email"]) * 3:
        assert "This account is suspended" in sign_in(Client(), typed).text
    assert not any("suspended" in sign_in(Client(), password="wrong").text for _ in range(5))
    assert "suspended" not in sign_in(Client()).text  # locked, so a right guess looks like a wrong one


def test_no_reset_claims_to_let_a_suspended_player_in(ada, host, settings, mailoutbox):
    settings.EMAIL_HOST, visitor = "127.0.0.1", Client()
    form = visitor.get(mail.reset_link(ada)).url
    edit(host, ada, is_active="")
    visitor.post("/reset", {"username": "Ada"})
    [letter] = sent(mailoutbox)

    assert ("is suspended" in letter.body, "/reset/" in letter.body) == (True, False)
    assert all("is suspended" in page.text for page in (visitor.get(form), visitor.post(form, NEW)))
    assert "/reset/" not in host.get(f"/admin/accounts/user/{ada.pk}/change/").text
    assert User.objects.get(pk=ada.pk).check_password(PASSWORD)


def test_the_only_admin_cannot_suspend_demote_or_delete_themselves(ada, client):
    User.objects.update(is_superuser=True)
    chosen = {"action": "delete_selected", "_selected_action": ada.pk, "post": "yes"}
    answers = [
        edit(client, ada, is_active="", is_superuser="on"),
        edit(client, ada),
        client.post(f"/admin/accounts/user/{ada.pk}/delete/", {"post": "yes"}),
        client.post("/admin/accounts/user/", chosen),
        client.post("/account/delete", {"password": PASSWORD}),
    ]
    assert ["with no admin" in answer.text for answer in answers] == [True] * 5
    assert User.objects.filter(is_active=True, is_superuser=True).exists()

    User.objects.create(username="heir", is_superuser=True)
    assert edit(client, ada).status_code == 302


def test_a_renamed_account_takes_its_failed_sign_ins_along_and_leaves_none_of_either_name(client, host):
    register(client, username="ada.byron")
    ada = User.objects.get(username="ada.byron")
    for _ in range(2):
        sign_in(Client(), "ada.byron", "wrong")
    host.post(f"/admin/axes/accessfailurelog/{AccessFailureLog.objects.first().pk}/delete/", {"post": "yes"})

    edit(host, ada, username="ada.king")
    assert len(json.loads(client.get("/account/export").getvalue())["accounts"]["failed_sign_ins"]) == 1
    host.post(f"/admin/accounts/user/{ada.pk}/delete/", {"post": "yes"})

    assert [name for name in ("ada.byron", "ada.king") if name in dump()] == []


def test_an_upgrade_drops_the_failed_sign_ins_of_a_names_former_owner(ada):
    for name in "Ada", "gone", "unknown:1":
        AccessFailureLog.objects.create(username=name)
    AccessFailureLog.objects.update(attempt_time=ada.joined - timedelta(days=1))
    own = AccessFailureLog.objects.create(username="Ada")

    migration = import_module("sidepot.web.people.accounts.migrations.0004_logs_of_former_names")
    migration.drop(apps, SimpleNamespace(connection=connection))

    assert list(AccessFailureLog.objects.exclude(pk=own.pk).values_list("username", flat=True)) == ["unknown:1"]
    assert AccessFailureLog.objects.filter(pk=own.pk).exists()


def test_a_guest_keeps_their_games_when_the_key_is_lost(ada, client, settings):
    guest, game = guest_with_a_game()
    settings.SECRET_KEY = "another key"

    chores.forget_key()

    assert (guest.get(game).status_code, signed_in(client)) == (200, False)
