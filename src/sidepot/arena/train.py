"""Training a blueprint on workers, with a checkpoint and a chart in a folder."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from sidepot.arena.files import write_whole
from sidepot.arena.report.line_chart import round_marks
from sidepot.arena.report.panels import draw_panels
from sidepot.arena.workers import Workers
from sidepot.errors import InvalidError
from sidepot.solver.blueprint.book import write_book
from sidepot.solver.blueprint.progress import Measurement, TrainingProgress
from sidepot.solver.blueprint.training import TrainingTerms, take_lesson

_FIRST_LESSON, _LONGEST_LESSON = 50, 10_000  # boards
_CHECKPOINT_SECONDS = 60


class Training:
    def __init__(self, folder: Path, terms: TrainingTerms) -> None:
        """It resumes from the folder's checkpoint for that game and stack, if there is one."""
        name = f"{terms.game}-{terms.stack}"
        self.book, self.chart, self._checkpoint = (
            folder / f"{name}.{end}" for end in ("blueprint", "svg", "checkpoint")
        )
        self.progress = TrainingProgress(terms)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if self._checkpoint.is_file():
                self.progress = TrainingProgress.resume(self._checkpoint)
        except OSError as error:
            raise InvalidError(f"can't use the folder {folder}: {error.strerror}") from None
        self.saved = self.progress.boards
        if (began := self.progress.terms) != terms:
            raise InvalidError(
                f"{self._checkpoint} began with --sizes {began.sizes} --seed {began.seed}: give those, or another --out"
            )

    def run(self, boards: int, workers: Workers, on_boards: Callable[[int], None] = lambda _: None) -> None:
        """Until it has had that many boards in all, to the end of a round."""
        progress, written = self.progress, time.monotonic()
        while (done := progress.boards) < boards:
            # Workers don't hear from each other within a round, so it stays short beside all that came before.
            each = min(max(done // (6 * workers.count), _FIRST_LESSON), _LONGEST_LESSON)
            each = min(each, -((done - boards) // workers.count))
            shares = [range(done + nth * each, done + (nth + 1) * each) for nth in range(workers.count)]
            with closing(workers.map(partial(take_lesson, progress.terms, progress.regrets), shares)) as lessons:
                progress.add(lessons, each * workers.count)
            on_boards(progress.boards - done)
            if progress.boards >= boards or time.monotonic() - written > _CHECKPOINT_SECONDS:
                write_whole(self._checkpoint, progress.checkpoint())
                self.saved = progress.boards
                write_whole(self.chart, draw_convergence(progress.history))
                written = time.monotonic()
        write_whole(self.book, write_book(progress))


def draw_convergence(history: list[Measurement]) -> bytes:
    # The rest is off the scale.
    shown = [measured for measured in history if 100 * measured.boards >= history[-1].boards]

    def line(figure: str, scale: int = 1) -> list[tuple[float, float]]:
        return [(measured.boards, round(scale * getattr(measured, figure), 2)) for measured in shown]

    opening = {"raises": "button raises", "calls": "button limps", "folds": "button folds", "defends": "blind defends"}
    panels = {
        "Regret left, in big blinds per 100 hands": {"either player": line("regret_bb_per_100")},
        "Before the flop, % of hands": {name: line(figure, 100) for figure, name in opening.items()},
    }
    return draw_panels("How the blueprint settles", panels, "Boards", list(round_marks(history[-1].boards, 8)))
