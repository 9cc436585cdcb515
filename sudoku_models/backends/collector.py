"""Following a solver that lists solutions, and repeats a grid whose other variables are free."""

from collections.abc import Callable

from .interface import Assignment, Run, Task

_SPARE_REPEATS = 20


class Collector:
    """Passes on each grid once. After many repeats it is better to forbid the grids and restart."""

    def __init__(self, task: Task, found: Callable[[Assignment], bool], run: Run) -> None:
        self._task, self._found, self._run = task, found, run
        self.grids: dict[tuple[int, ...], Assignment] = {}
        """The values of the distinguishing variables in each grid so far."""
        self.repeats = 0
        """Since the last start."""
        self.satisfied = False

    @property
    def cut_short(self) -> bool:
        return self.repeats > _SPARE_REPEATS + len(self.grids)

    def take(self, solution: Assignment) -> bool:
        """Whether the solver should go on."""
        grid = {variable: solution[variable] for variable in self._task.network.distinguishing}
        if self.satisfied or self._run.deadline.passed:
            self.satisfied = True
        elif (key := tuple(grid.values())) in self.grids:
            self.repeats += 1
        else:
            self.grids[key] = grid
            self.satisfied = not self._found(solution)
        return not (self.satisfied or self.cut_short)
