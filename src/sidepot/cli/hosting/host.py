"""`sidepot host`: looking after a room's accounts. These work while the room is open."""

from typing import Annotated

import typer

from sidepot.errors import SidepotError

app = typer.Typer(
    help="Look after the room's accounts.\n\nExample: sidepot host admin ada",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Username = Annotated[str, typer.Argument(help="The account's username.", show_default=False)]


def _open(*, check_key: bool = True) -> None:
    from sidepot.web.server.host.opening import open_room

    open_room(check_key=check_key)


def _ask_password() -> str:
    import sys

    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt("New password", hide_input=True, confirmation_prompt=True))


@app.command()
def add(username: Username) -> None:
    """Make an account, even when sign-ups are off. It asks for the password, or reads it from a pipe.

    Example: sidepot host add ada
    """
    _open()
    from sidepot.web.server.host import chores

    user = chores.new_account(username)
    chores.set_password(user, _ask_password())
    typer.echo(f"{user.username} can sign in now.")


@app.command()
def admin(username: Username, remove: Annotated[bool, typer.Option("--remove", help="Take it away.")] = False) -> None:
    """Let an account use the admin at /admin/. A new name gets a new account, and a suspension is lifted.

    Example: sidepot host admin ada
    """
    _open()
    from sidepot.web.server.host import chores

    user = chores.account(username) if remove else chores.find(username)
    if user is None:
        user = chores.new_account(username)
        typer.echo(f"Making the account {user.username}.")
        chores.set_password(user, _ask_password())
    user.is_superuser = not remove
    lifted = not remove and not user.is_active
    user.is_active |= lifted
    user.save(update_fields=["is_superuser", "is_active"])
    if lifted:
        typer.echo(f"The suspension of {user.username} is lifted.")
    typer.echo(f"{user.username} can {'no longer' if remove else 'now'} use the admin at /admin/.")


@app.command()
def reset_password(
    username: Username,
    link: Annotated[bool, typer.Option("--link", help="Print a link with which they choose it themselves.")] = False,
) -> None:
    """Give an account a new password. It asks for one, or reads it from a pipe.

    Example: sidepot host reset-password ada --link
    """
    _open()
    from sidepot.web.people.accounts.mail import reset_link
    from sidepot.web.server.host import chores

    user = chores.active_account(username)
    if link:
        typer.echo(reset_link(user))
    else:
        chores.set_password(user, _ask_password())
        typer.echo(f"{user.username} can sign in with the new password.")


@app.command()
def forget_key(yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False) -> None:
    """Go on without a lost key. Accounts and games stay; every real name and e-mail address is erased.

    Example: sidepot host forget-key
    """
    if not yes:
        typer.confirm("Erase every real name and e-mail address, for good?", abort=True)
    _open(check_key=False)
    from sidepot.web.server.host import chores, opening

    if opening.key_fits():
        raise SidepotError("the key fits this database, so nothing was erased")
    chores.forget_key()
    typer.echo("The room can open again. Players sign in as before, and can enter their details anew.")
