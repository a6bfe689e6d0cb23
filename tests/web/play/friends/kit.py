"""People at a shared table, as programs and as pages."""

from sidepot.play.live import clock
from sidepot.play.live.table import LiveTable
from sidepot.web.core.live import room_time
from sidepot.web.play.friends.models import SharedTable
from tests.web.served import skip_ahead


def stored():
    return LiveTable.from_text(SharedTable.objects.get().state)


def skip_to_what_is_due():
    skip_ahead(max(clock.due_at(stored()) - room_time.now(), 0) + 0.01)


class Party:
    """Programs at one table, by name. The first is the host. In the first hand they have the button."""

    def __init__(self, new_program, names="Ann Bob Cy", **game):
        first, *others = names.split()
        self.new_program, self.programs = new_program, {first: new_program()}
        table = self.programs[first].post("tables", **{"open_seats": 4, "name": first} | game).json()
        self.id, self.invite, self.host = table["id"], table["invite"], first
        for name in others:
            assert self.join(name).status_code == 200

    def __getitem__(self, name):
        return self.programs[name]

    def join(self, name, **more):
        self.programs[name] = self.new_program()
        return self[name].post(f"invites/{self.invite}", name=name, **more)

    def look(self, name):
        return self[name].get({"id": self.id}).json()

    def do(self, name, do, **more):
        return self[name].post(f"tables/{self.id}/commands", do=do, **more)

    def start(self):
        assert self[self.host].deal(self.look(self.host)).status_code == 200
        return self

    def play(self, actions):
        for action in actions.split(", "):
            name = stored().actor.name
            assert self[name].act(self.look(name), action).status_code == 200
        return self
