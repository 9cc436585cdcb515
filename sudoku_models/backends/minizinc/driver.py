"""Running the `minizinc` program."""

import json
import math
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from ...core.errors import SolverError, unknown_name
from .. import clock
from ..interface import Run
from ..interruptible import interruptible
from ..parameters import Parameter, typed, unknown_parameter

Message = dict[str, Any]
"""One object of MiniZinc's `--json-stream`."""

_COMPLAINT = re.compile(r"error|minizinc: ", re.IGNORECASE)
_KINDS = {"bool": bool, "int": int, "float": float}
_FOR_OLD_GECODE = {
    "fzn_all_different_int.mzn": """
        predicate all_different_int(array[int] of var int: x);
        predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);""",
    "fzn_table_int.mzn": """
        predicate gecode_table_int(array[int] of var int: x, array[int] of int: t);
        predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
            gecode_table_int(x, array1d(t));""",
}
"""Gecode 6.2, which Debian ships, offers its propagators under names that MiniZinc has dropped.

Without these files, all-different silently becomes a "not equal" for each pair.
"""
_MISSING = (
    "MiniZinc 2.6 or later is not installed: apt install minizinc, brew install minizinc, "
    "or see minizinc.org"
)


@cache
def _solvers(program: str) -> dict[str, Message]:
    listing = subprocess.run([program, "--solvers-json"], capture_output=True, check=False)
    try:
        found = json.loads(listing.stdout)
    except ValueError:
        raise SolverError(_MISSING) from None
    usable = [it for it in found if not it.get("isGUIApplication") and not it.get("requiredFlags")]
    return {each["id"].rpartition(".")[2].lower(): each for each in usable}


def _program() -> str:
    if (program := shutil.which("minizinc")) is None:
        raise SolverError(_MISSING)
    return program


def described(solver: str | None) -> Message:
    """What MiniZinc knows of a solver. Raises an error for one that it lacks."""
    solvers, key = _solvers(_program()), (solver or "gecode").strip().lower()
    for name, each in solvers.items():
        if key in (name, each["id"].lower(), each["name"].lower()):
            return each
    raise unknown_name("MiniZinc solver", solver, solvers)


def _extra_flags(solver: str | None) -> dict[str, tuple[str, str]]:
    """Each parameter's flag and type."""
    listed = described(solver).get("extraFlags", ())
    return {flag.lstrip("-"): (flag, kind) for flag, _, kind, _ in listed}


def parameter(solver: str, name: str, value: object) -> Parameter:
    if name not in (flags := _extra_flags(solver)):
        raise unknown_parameter(solver, name, flags)
    kind, *choices = flags[name][1].split(":")
    converted = typed(name, value, _KINDS.get(kind, str))
    if kind == "opt" and converted not in choices:
        raise unknown_name(f"value of {name}", value, choices)
    return converted


def _arguments(run: Run, flags: Sequence[str]) -> list[str]:
    solver = described(run.solver)
    arguments = [_program(), "--solver", solver["id"], "--json-stream", "--output-mode", "json"]
    arguments += ["--non-unique", "--statistics", *flags]
    for flag, number in (("-r", run.seed), ("-p", run.workers)):
        if flag in solver["stdFlags"]:
            arguments += [flag, str(number)]
    if math.isfinite(seconds := run.clock_seconds):
        arguments += ["--time-limit", str(max(1, round(1000 * seconds)))]
    for name, value in run.parameters.items():
        flag, kind = _extra_flags(run.solver)[name]
        if value is not False:
            words = [flag] if kind == "bool" else [flag, str(value)]
            # MiniZinc takes Gecode's `-restart` for its own `-r`, unless told to pass it on.
            arguments += ["--fzn-flags", shlex.join(words)] if solver.get("executable") else words
    return [*arguments, "--verbose"] if run.log else arguments


def solve(text: str, flags: Sequence[str], run: Run, take: Callable[[Message], bool]) -> str:
    """Pass on each solution and statistic until `take` returns False. Returns MiniZinc's status."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "model.mzn")).write_text(text, encoding="utf-8")
        solver = described(run.solver)
        if solver["id"] == "org.gecode.gecode" and solver["version"].startswith("6.2"):
            for name, bridge in _FOR_OLD_GECODE.items():
                Path(folder, name).write_text(bridge)
        with (
            clock.another_process(),
            subprocess.Popen(
                [*_arguments(run, flags), "-I", folder, str(path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            ) as process,
        ):
            deadline = clock.deadline_for(process.pid, run.deadline)
            stopped = Event()

            def stop() -> None:
                stopped.set()
                process.terminate()

            try:
                status, fault = interruptible(partial(_follow, process, run, take), stop, deadline)
            finally:
                process.terminate()
    if fault and not stopped.is_set() and not run.deadline.passed:
        raise SolverError(f"MiniZinc failed: {' '.join(fault.split())[:200]}")
    return status


def _follow(
    process: "subprocess.Popen[str]", run: Run, take: Callable[[Message], bool]
) -> tuple[str, str]:
    """The status, and what went wrong if anything did."""
    status, fault, wanted, is_refuted = "UNKNOWN", "", True, False
    for line in process.stdout or ():
        try:
            message = json.loads(line)
            kind = message["type"]
        except (ValueError, TypeError, KeyError):
            message, kind = {"message": line}, "text"
        if run.log and kind != "solution":
            run.log(line.rstrip())
        if kind == "status":
            status = message["status"]
        elif line.strip() == "=====UNSATISFIABLE=====":  # Chuffed may say so outside the stream
            is_refuted = True
        elif kind == "error" or (kind == "text" and _COMPLAINT.match(line)):
            status, fault = "ERROR", fault or message["message"]
        elif kind in ("solution", "statistics") and wanted and not take(message):
            wanted = False
            process.terminate()
    if not wanted:
        return "UNKNOWN", ""
    if status == "ERROR" or process.wait():
        return "UNKNOWN", fault or "it gave no reason"
    return "UNSATISFIABLE" if is_refuted else status, ""
