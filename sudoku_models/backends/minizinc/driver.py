"""Running the `minizinc` program."""

import json
import math
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...core.errors import SolverError, unknown_name
from ..interface import Run
from ..interruptible import interruptible
from ..parameters import Parameter, typed, unknown_parameter

Message = dict[str, Any]
"""One object of MiniZinc's `--json-stream`."""

_KINDS = {"bool": bool, "int": int, "float": float}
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
    if math.isfinite(run.clock_seconds):
        arguments += ["--time-limit", str(max(1, round(1000 * run.clock_seconds)))]
    for name, value in run.parameters.items():
        flag, kind = _extra_flags(run.solver)[name]
        if kind != "bool":
            arguments += [flag, str(value)]
        elif value:
            arguments.append(flag)
    return [*arguments, "--verbose"] if run.log else arguments


def solve(text: str, flags: Sequence[str], run: Run, take: Callable[[Message], bool]) -> str:
    """Pass on each solution and statistic until `take` returns False. Returns MiniZinc's status."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "model.mzn")).write_text(text, encoding="utf-8")
        with subprocess.Popen(
            [*_arguments(run, flags), str(path)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            _limit_cpu(process.pid, run)
            try:
                status, fault = interruptible(
                    lambda: _follow(process, run, take), process.terminate, run.deadline
                )
            finally:
                process.terminate()
    if fault and not run.deadline.passed:
        raise SolverError(f"MiniZinc failed: {' '.join(fault.split())[:200]}")
    return status


def _limit_cpu(process: int, run: Run) -> None:
    """A deadline that counts CPU cannot see a running child's. The solver inherits this limit."""
    seconds = run.deadline.remaining
    if sys.platform == "linux" and math.isinf(run.clock_seconds) and math.isfinite(seconds):
        import resource

        with suppress(OSError):
            resource.prlimit(process, resource.RLIMIT_CPU, (math.ceil(seconds) or 1,) * 2)


def _follow(
    process: "subprocess.Popen[str]", run: Run, take: Callable[[Message], bool]
) -> tuple[str, str | None]:
    """The status, and what went wrong if anything did."""
    status, last_words, wanted = "UNKNOWN", "it gave no reason", True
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
        elif kind == "error" or (kind == "text" and "error" in line.lower()):
            status, last_words = "ERROR", message["message"]
        elif kind in ("solution", "statistics") and wanted and not take(message):
            wanted = False
            process.terminate()
    if not wanted or run.deadline.passed:
        return "UNKNOWN" if status == "ERROR" or not wanted else status, None
    return status, last_words if status == "ERROR" or process.wait() else None
