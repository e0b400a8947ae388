"""A lesson's tasks, in order."""

from collections.abc import Callable

from core.errors import Reason
from core.learn.exercise import Exercise
from core.learn.lesson import Lesson
from core.learn.progress_store import ProgressStore
from core.learn.training import Count, TrainingKind
from core.learn.trainings.counting import CountingTraining
from core.storage.progress.tables import Tables


class LessonTraining(CountingTraining):
    """Asks the tasks that are not done, or all of them if the lesson is finished."""

    kind = TrainingKind.LESSON

    def __init__(
        self, progress: ProgressStore, lesson: Lesson, in_language: Callable[[str], Lesson]
    ) -> None:
        super().__init__(progress.game)
        self.title, self.theme, self.lesson_id = lesson.title, lesson.theme, lesson.id
        self._progress, self._in_language = progress, in_language
        self._tasks = {task.id: task for task in lesson.exercises}
        self._total = len(self._tasks)
        self._done = set(progress.read(Tables.tasks_done).get(lesson.id, {}))
        self._to_do = [task for task in self._tasks if task not in self._done] or list(self._tasks)
        #: The tasks that have been played to their end, and could not be stored yet.
        self._unstored: list[str] = []

    @property
    def count(self) -> Count:
        count = super().count
        skipped = sum(task not in self._done for task in self._asked[: count.done])
        rest = self._to_do[count.done :]
        place = list(self._tasks).index(rest[0]) if rest else len(self._tasks)
        return count._replace(done=place, skipped=skipped)

    @property
    def store_problem(self) -> Reason | None:
        return self._progress.problem

    def reword(self, language: str) -> Exercise | None:
        lesson = self._in_language(language)
        tasks = {task.id: task for task in lesson.exercises}
        if list(tasks) != list(self._tasks):  # A teacher has changed the file meanwhile.
            return None
        self.title, self._tasks = lesson.title, tasks
        self._present = tasks[self._present.id] if self._present else None
        return self._present

    def finish(self, exercise: Exercise) -> None:
        self._done.add(exercise.id)
        self._unstored.append(exercise.id)
        self._store_tasks()

    def _choose(self) -> Exercise | None:
        rest = self._to_do[len(self._asked) :]
        if rest:
            return self._tasks[rest[0]]
        self._store_tasks()  # If this raises, the lesson has not ended.
        return None

    def _store_tasks(self) -> None:
        while self._unstored:
            self._progress.finish_task(self.lesson_id, self._unstored[0])
            del self._unstored[0]
