from django.apps import AppConfig
from django.db.models import Q, QuerySet


class TableConfig(AppConfig):
    name = "sidepot.web.play.table"

    def ready(self) -> None:
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.people.accounts.models import User
        from sidepot.web.play.table.models import StoredChair, StoredHand, StoredTable

        def alone(user: User) -> QuerySet[StoredTable]:
            return StoredTable.objects.filter(chairs__user=user).exclude(
                chairs__user__in=User.objects.exclude(pk=user.pk)
            )

        # A game that was dealt and never touched is a trifle.
        traces.trifle(StoredChair, unless=Q(table__version__gt=1) | Q(table__loaded_hand__gt=0))
        traces.plentiful(lambda user: StoredHand.objects.filter(table__in=alone(user)))
        traces.plentiful(alone)
