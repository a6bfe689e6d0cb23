"""The lessons, in order. Each is a file in `lessons/`, named by its place and its key: `03-position.toml`."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from sidepot.coach.course.lesson import Lesson
from sidepot.errors import InvalidError

FOLDER = Path(__file__).with_name("lessons")


def read_lesson(path: Path) -> Lesson:
    try:
        fields = tomllib.loads(path.read_text("utf-8-sig"))
        return msgspec.convert(fields | {"key": path.stem.partition("-")[2]}, Lesson)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InvalidError(f"{path.name}: {error}") from None


@cache
def syllabus() -> dict[str, Lesson]:
    """By key, with the test for those who already play."""
    return {lesson.key: lesson for lesson in map(read_lesson, sorted(FOLDER.glob("*.toml")))}


def lessons() -> list[Lesson]:
    return [lesson for lesson in syllabus().values() if not lesson.tests_out]


def entrance_test() -> Lesson:
    return next(lesson for lesson in syllabus().values() if lesson.tests_out)


def number_of(lesson: Lesson) -> int | None:
    """From 1. The test has none."""
    return next((number for number, each in enumerate(lessons(), 1) if each.key == lesson.key), None)


def lesson_on_idea(idea: str) -> Lesson | None:
    return next((lesson for lesson in lessons() if idea in lesson.ideas), None)


def lesson_on_leak(leak: str) -> Lesson | None:
    """For a key of `leaks.habits.SITUATIONS` or `leaks.kinds.LEAKS`."""
    return next((lesson for lesson in lessons() if leak in lesson.leaks), None)
