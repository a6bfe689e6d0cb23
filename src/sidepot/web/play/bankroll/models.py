from django.conf import settings
from django.db import models

from sidepot.web.play.table.models import StoredTable


class Account(models.TextChoices):
    """Where chips or points can be. The first four are the player's, and are fields of `Bankroll`."""

    CHIPS = "chips", "Bankroll"
    AT_TABLE = "at_table", "Table"
    ENTERED = "entered", "Sit-and-go"
    POINTS = "points", "Points"
    HOUSE = "house", "House"
    BOTS = "bots", "Opponents"
    HOUSE_POINTS = "house_points", "House"


class Reason(models.TextChoices):
    WELCOME = "welcome", "Starting bankroll"
    BUY_IN = "buy_in", "Buy-in"
    HAND = "hand", "Result"
    PRIZE = "prize", "Prize"
    POINTS = "points", "Points earned"
    CASH_OUT = "cash_out", "Cash-out"
    REFILL = "refill", "Refill"
    PURCHASE = "purchase", "Shop"
    CLOSING = "closing", "Account deleted"


class Bankroll(models.Model):
    """A player's balances, which only `ledger.move` changes, and their one ranked game."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="bankroll"
    )
    chips = models.PositiveBigIntegerField(default=0)
    at_table = models.PositiveBigIntegerField(default=0)  # the stack as the last finished hand left it
    entered = models.PositiveBigIntegerField(default=0, db_default=0)  # the buy-in of an unfinished sit-and-go
    points = models.PositiveBigIntegerField(default=0)
    refilled = models.DateTimeField(null=True, blank=True)
    table = models.OneToOneField(StoredTable, on_delete=models.SET_NULL, null=True, blank=True, related_name="+")
    lineup = models.CharField(max_length=20, blank=True)
    # The last hand counted at that table, the week of its deal, and what is in its pot while it is unfinished.
    hand = models.PositiveIntegerField(default=0)
    hand_week = models.CharField(max_length=8, blank=True)
    hand_over = models.BooleanField(default=True)
    in_pot = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"the bankroll of {self.user}"

    @property
    def worth(self) -> int:
        return self.chips + self.at_table + self.entered

    @property
    def behind(self) -> int:
        """What cashing out would bring back."""
        return self.at_table - self.in_pot


class Movement(models.Model):
    """A row of the ledger: one amount, out of one account and into another. It outlives its player, nameless."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="movements")
    time = models.DateTimeField(auto_now_add=True)
    reason = models.CharField(max_length=12, choices=Reason)
    note = models.CharField(max_length=60, blank=True)
    source = models.CharField(max_length=12, choices=Account)
    target = models.CharField(max_length=12, choices=Account)
    amount = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"{self.amount} from {self.source} to {self.target}"


class RankedTally(models.Model):
    """A player's running sums for one line-up, or all, in one week, or ever.

    For a sit-and-go's line-up, read tournaments for hands and buy-ins for big blinds: its rate is a return in percent.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="tallies")
    lineup = models.CharField(max_length=20)
    period = models.CharField(max_length=8)
    hands = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)  # chips
    # Results in hundredths of a big blind, so that the sums are exact and a mean is in bb/100.
    total = models.BigIntegerField(default=0)
    squares = models.BigIntegerField(default=0)
    floor = models.FloatField(null=True, blank=True)  # the lower end of the win rate's interval, once it is ranked

    class Meta:
        db_table = "bankroll_tally"
        constraints = (models.UniqueConstraint(fields=["user", "lineup", "period"], name="one_tally_per_board"),)
        indexes = (
            models.Index(fields=["lineup", "period", "net"], name="tally_by_net"),
            models.Index(fields=["lineup", "period", "floor"], name="tally_by_floor"),
        )

    def __str__(self) -> str:
        return f"{self.user}: {self.lineup}, {self.period}"

    @property
    def rate(self) -> float:
        """Big blinds won per 100 hands."""
        return self.total / self.hands

    @property
    def margin(self) -> float:
        """Half the width of the rate's 95% interval. It takes two hands."""
        variance = (self.hands * self.squares - self.total**2) / (self.hands * (self.hands - 1))
        return float(1.96 * (variance / self.hands) ** 0.5)

    @property
    def ceiling(self) -> float:
        return self.rate + self.margin
