from django.apps import AppConfig
from django.db.models import Q
from django.db.models.signals import post_delete


class FriendsConfig(AppConfig):
    name = "sidepot.web.play.friends"

    def ready(self) -> None:
        from sidepot.web.core.live import clocks, feeds
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.play.friends import feed, tables
        from sidepot.web.play.friends.models import Membership

        feeds.register(feed.FEED)
        clocks.register(tables.CLOCK)
        post_delete.connect(tables.on_membership_deleted, sender=Membership)
        traces.trifle(Membership, unless=Q(table__started=True))
