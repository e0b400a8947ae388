"""A lesson's tasks, in order."""

from core.learn.exercise import Exercise
from core.learn.lesson import Lesson
from core.learn.progress_store import ProgressStore
from core.learn.training import Count, TrainingKind
from core.learn.trainings.counting import CountingTraining
from core.storage.progress.tables import Tables


class LessonTraining(CountingTraining):
    """Goes on at the first task that is not done. A finished lesson starts again."""

    kind = TrainingKind.LESSON

    def __init__(self, progress: ProgressStore, lesson: Lesson) -> None:
        super().__init__(progress.game)
        self.title, self.theme, self.lesson_id = lesson.title, lesson.theme, lesson.id
        self._progress, self._lesson = progress, lesson
        self._total = len(lesson.exercises)
        done = progress.read(Tables.tasks_done).get(lesson.id, {})
        to_do = (number for number, task in enumerate(lesson.exercises) if task.id not in done)
        self._first, self._done = next(to_do, 0), set(done)

    @property
    def count(self) -> Count:
        count = super().count
        skipped = sum(task not in self._done for task in self._asked[: count.done])
        return count._replace(done=self._first + count.done, skipped=skipped)

    def finish(self, exercise: Exercise) -> None:
        self._done.add(exercise.id)
        self._progress.finish_task(self._lesson.id, exercise.id)

    def _choose(self) -> Exercise | None:
        rest = self._lesson.exercises[self._first + len(self._asked) :]
        return rest[0] if rest else None
