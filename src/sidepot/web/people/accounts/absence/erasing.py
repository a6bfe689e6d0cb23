"""Erases guests who have stayed away: those with nothing to keep, or all where the host has set `GUEST_DAYS`."""

from datetime import date

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.absence import traces
from sidepot.web.people.accounts.models import Calendar, User, end_of_stay


def erase_absent_guests(**_: object) -> None:
    today = timezone.localdate()
    _turn_calendar(today)
    absent = User.objects.filter(is_guest=True, kept_until__lt=today)
    if not settings.GUEST_DAYS:
        absent = traces.with_nothing_to_keep(absent)
    # Shut out first, so that nobody comes back to half of their hands.
    absent.filter(is_active=True).update(is_active=False)
    while guest := absent.filter(is_active=False).first():
        traces.thin_out(guest)
        belongings.erase(guest)


def _turn_calendar(today: date) -> None:
    """Put off the end of every stay by the time that the room was closed. Under a new rule, each gets a whole stay."""
    guests, present = User.objects.filter(is_guest=True), {"last_open": today, "guest_days": settings.GUEST_DAYS}
    with transaction.atomic():
        calendar, first = Calendar.objects.select_for_update().get_or_create(id=1, defaults=present)
        # The day of reopening does not count either, so the room erases nobody as it opens.
        if (closed := today - calendar.last_open).days > 1:
            ends = guests.filter(kept_until__gte=calendar.last_open).values_list("kept_until", flat=True).distinct()
            for end in sorted(ends, reverse=True):  # latest first, so that none is moved twice
                guests.filter(kept_until=end).update(kept_until=end + closed)
        if first or calendar.guest_days != settings.GUEST_DAYS:
            guests.filter(kept_until__lt=end_of_stay()).update(kept_until=end_of_stay())
        Calendar.objects.update(**present)
