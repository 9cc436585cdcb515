"""Marking a submission, in a process of its own. That guards against accidents, not attacks."""

import json
import linecache
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NoReturn

import cloudpickle

from ..backends.clock import cpu_time_so_far
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from .reports import BuilderCheck, Verdict

MEMORY_BYTES = 2 * 2**30
_IDLE_SECONDS = 15
_SPARE_SECONDS = 10
"""For start-up, before the system itself stops a process that the watch could not."""


def mark(
    submission: tuple[str, bytes], variant: Puzzle, instances: list[Puzzle], time_limit: float
) -> dict[str, Any]:
    """The row for a file, given its name and content. `time_limit` is in CPU seconds."""
    paths = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    settings = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    settings["PYTHONPATH"] = os.pathsep.join(paths)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        answer = Path(folder, "verdict.json")
        with subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | settings,
            start_new_session=True,
        ) as child:
            try:
                job = (answer, *submission, variant, instances, time_limit)
                child.communicate(cloudpickle.dumps(job))
            finally:
                with suppress(OSError, AttributeError):  # with any solver that it started
                    os.killpg(child.pid, signal.SIGKILL)
                child.kill()
        with suppress(OSError, ValueError):
            return dict(json.loads(answer.read_bytes()))
    if -child.returncode == getattr(signal, "SIGXCPU", None):
        return _out_of_time(time_limit, "timeout").details()
    return BuilderCheck("error", f"Its process ended with the status {child.returncode}.").details()


def _out_of_time(limit: float, verdict: Verdict) -> BuilderCheck:
    return BuilderCheck(verdict, f"It used up its {limit:g} s of CPU time.")


def serve() -> NoReturn:
    """What the submission's process runs."""
    from .builders import check_builder, explain, own_lines

    answer, name, content, variant, instances, time_limit = cloudpickle.load(sys.stdin.buffer)
    with suppress(ImportError, ValueError):  # Windows has no such limits, and macOS not both
        import resource

        seconds = int(time_limit) + _SPARE_SECONDS
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    started, once = cpu_time_so_far(), threading.Lock()

    def finish(report: BuilderCheck) -> NoReturn:
        with once:
            seconds = round(cpu_time_so_far() - started, 1)
            answer.write_text(json.dumps(report.details() | {"cpu_seconds": seconds}))
            os._exit(0)

    def watch() -> None:
        """A wait is told by the lack of any CPU time, so load cannot be taken for one."""
        used, idle = started, 0.0
        while (now := cpu_time_so_far()) - started < time_limit:
            used, idle = (now, 0) if now - used > 0.05 else (used, idle + 0.2)
            if idle > _IDLE_SECONDS:
                finish(BuilderCheck("timeout", f"It sat idle for {_IDLE_SECONDS} s."))
            time.sleep(0.2)
        stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        is_ours = any(frame.f_code.co_name == "audit" for frame, _ in stack)
        finish(_out_of_time(time_limit, "undecided" if is_ours else "timeout"))

    threading.Thread(target=watch, daemon=True).start()
    try:
        report = check_builder(_load_build(name, content), variant, instances=instances)
    except BaseException as error:
        report = BuilderCheck("error", " ".join([explain(error), *own_lines(error)[-1:]]))
    finish(report)


def _load_build(name: str, content: bytes) -> Any:
    """Run a script, or a notebook's code from the top, and give the `build` that it defines."""
    module = sys.modules["submission"] = ModuleType("submission")
    shell = _Shell(vars(module))
    vars(module).update(display=print, get_ipython=lambda: shell, __file__=name)
    if name.lower().endswith(".ipynb"):
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        for number, cell in enumerate(cells, 1):
            shell.run_cell("".join(cell["source"]), f"cell {number}")
    else:
        shell.run(decode_source(content), name)
    if not callable(build := vars(module).get("build")):
        raise InputError("It defines no function build(puzzle).")
    return build


class _Shell:
    """Stands in for IPython's. It runs Python, timed or not, and passes over other magics."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run(self, source: str, place: str) -> None:
        linecache.cache[place] = (0, None, source.splitlines(), place)
        exec(compile(source, place, "exec"), self._names)

    def run_cell(self, source: str, place: str) -> None:
        from IPython.core.inputtransformer2 import TransformerManager

        self.run(TransformerManager().transform_cell(source), place)

    def run_cell_magic(self, magic: str, line: str, cell: str = "") -> None:
        if magic in ("time", "capture"):
            self.run_cell(cell or line, f"%{magic} {hash(cell or line)}")

    run_line_magic = run_cell_magic

    def __getattr__(self, name: str) -> Callable[..., list[str]]:
        return lambda *_, **__: []
