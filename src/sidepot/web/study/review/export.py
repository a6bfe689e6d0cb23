"""Grades are exported with their hands, by the notepad."""

from sidepot.web.people.accounts.models import User
from sidepot.web.study.review.models import Grading


def adopt(guest: User, user: User) -> None:
    Grading.objects.filter(user=guest).update(user=user)
