from django.apps import AppConfig
from django.db.models.signals import pre_delete


class BankrollConfig(AppConfig):
    name = "sidepot.web.play.bankroll"

    def ready(self) -> None:
        from sidepot.web.play.bankroll import ledger, models, ranked
        from sidepot.web.play.table import games, hand_ended
        from sidepot.web.play.table.models import StoredTable

        hand_ended.subscribe(hand_ended.WriteOrder.BANKROLL, ranked.on_hand_ended)
        games.ranked_table_moved.connect(ranked.on_move)
        pre_delete.connect(ranked.on_table_deleted, sender=StoredTable)
        pre_delete.connect(ledger.on_bankroll_deleted, sender=models.Bankroll)
