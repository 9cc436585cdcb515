"""The rules that every command's output obeys."""

import gc
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import sudoku_models as sm
from tests import samples as s
from tests.cli.running import run

LINE = s.SMALL.replace("/", "")
DRAFT = "12" + "." * 14
CORNER = [[0, 0, 0, 1]] + [[0] * 4] * 3
PROGRAM = [sys.executable, "-m", "sudoku_models"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.txt").write_text(f"{LINE}\n{DRAFT}\n{LINE[1:]}\n{'11' + '.' * 14}\n{LINE}\n")
    Path("one.csv").write_text(f"puzzle\n{LINE}\n")
    Path("v.toml").write_text("size = 4\n")
    Path("costs.csv").write_text("1,2,3,4\n" * 4)
    Path("costly.toml").write_text('size = 4\n[objective]\nweights = "costs.csv"\n')
    Path("old.jsonl").write_text("yesterday's work\n")
    return tmp_path


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def rows(name="a.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve p.txt -o p.txt", "is the input"),
        ("solve p.txt --variant v.toml -o ./v.toml", "is the input"),
        ("count p.txt -o link.txt --resume", "is the input"),
        ("solve costly.toml --table costs.csv", "is the input"),
        ("explain v.toml --html v.toml", "is the input"),
        ("export v.toml --to lp -o v.toml", "is the input"),
        ("convert one.csv -o one.csv", "is the input"),
        ("generate v.toml -o v.toml", "is the input"),
        ("compare one.csv --variant v.toml --csv v.toml", "is the input"),
        ("explain v.toml --html new.html -o ./new.html", "two outputs"),
        ("compare one.csv --csv a.png --plot a.png", "two outputs"),
        ("explain p.txt --html old.jsonl", "takes one puzzle"),
        ("solve typo.txt -o old.jsonl", "no such file"),
        ("solve typo.txt -o new.jsonl", "no such file"),
        ("solve p.txt --variant kiler -o old.jsonl", "did you mean"),
        ("solve p.txt --variant killer -o old.jsonl", "left as it was"),
        ("solve p.txt --jobs 0 -o old.jsonl", "jobs must be"),
        ("solve p.txt -o old.jsonl --resume", "not a line of results"),
        ("solve p.txt -o missing/a.jsonl", "there is no directory"),
    ],
)
def test_a_refused_command_changes_no_file(capsys, arguments, words):
    os.link("p.txt", "link.txt")
    before = contents()
    ran = run(capsys, *arguments.split())
    assert (ran.code, contents()) == (2, before)
    assert words in ran.err


def test_redirected_streams_count_as_input_and_output(capsys, monkeypatch):
    before = contents()
    with Path("p.txt").open() as reading, Path("p.txt").open("a") as appending:
        monkeypatch.setattr(sys, "stdin", reading)
        assert "is the input" in run(capsys, "solve", "-", "-o", "p.txt").err
        monkeypatch.setattr(sys, "stdout", appending)
        assert "is the input" in run(capsys, "solve", "p.txt").err
    assert contents() == before


def test_bad_puzzles_before_the_first_answer_keep_their_places(capsys):
    Path("p.txt").write_text(f"{LINE[:-1]}9\n{LINE}\n")
    run(capsys, "solve", "p.txt", "-o", "old.jsonl")
    assert [row["status"] for row in rows("old.jsonl")] == ["error", "unique"]


def test_an_interrupted_batch_resumes(capsys):
    run(capsys, "solve", "p.txt", "-o", "a.jsonl")
    whole, lines = rows(), Path("a.jsonl").read_text().splitlines(keepends=True)
    Path("a.jsonl").write_text("".join(lines[:3]) + lines[3][:20])
    ran = run(capsys, "solve", "p.txt", "-o", "a.jsonl", "--resume", "--time-limit=99", "--seed=0")
    assert (ran.code, rows()[:3]) == (2, whole[:3])
    assert [row["status"] for row in rows()] == [row["status"] for row in whole]
    assert ran.err.startswith("2 puzzles")


def test_an_interrupted_answer_is_done_again(capsys):
    run(capsys, "count", "p.txt", "-o", "a.jsonl")
    first, second = rows()[:2]
    cut = second | {"count": 3, "complete": False, "exit": 130}
    Path("a.jsonl").write_text(f"{json.dumps(first)}\n{json.dumps(cut)}\n")
    assert run(capsys, "count", "p.txt", "-o", "a.jsonl", "--resume").code == 2
    assert [row["count"] for row in rows()] == [1, 24, None, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "spec", "words"),
    [
        ("count", {}, "answers `solve`, not `count`"),
        ("solve --first", {}, "not `solve first=True`"),
        ("solve --no-implied", {}, "not `solve implied=False`"),
        ("solve", {"regions": "none"}, "not from this input"),
        ("solve", {"objective": {"sense": "max", "weights": CORNER}}, "not from this input"),
        ("solve", {"entries": {"r1c3": 3}}, "not from this input"),
    ],
)
def test_only_the_same_question_about_the_same_puzzle_resumes(capsys, arguments, spec, words):
    puzzle = sm.load(DRAFT).replace(objective={"sense": "min", "weights": CORNER})
    run(capsys, "solve", sm.dump(puzzle), "-o", "a.jsonl")
    before, changed = contents(), sm.dump(puzzle.replace(**spec))
    ran = run(capsys, *arguments.split(), changed, "-o", "a.jsonl", "--resume")
    assert (ran.code, contents()) == (2, before)
    assert words in ran.err


def test_a_file_from_an_earlier_version_is_checked_as_far_as_it_can_be(capsys):
    stored = Path(__file__).parent.parent / "released" / "612e942"
    Path("a.jsonl").write_bytes((stored / "solve.jsonl").read_bytes())
    resume = ["-o", "a.jsonl", "--resume"]
    assert "earlier version" in run(capsys, "solve", stored / "puzzles.txt", *resume).err
    assert "another command" in run(capsys, "count", stored / "puzzles.txt", *resume).err
    assert "not from this input" in run(capsys, "solve", DRAFT, *resume).err


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "nonsense://"])
def test_a_malformed_scheduler_address(capsys, address):
    pytest.importorskip("distributed")
    ran = run(capsys, "solve", "p.txt", "--scheduler", address, "-o", "old.jsonl")
    assert (ran.code, Path("old.jsonl").read_text()) == (2, "yesterday's work\n")
    assert ran.err.startswith("error: cannot reach a Dask scheduler") and ran.err.count("\n") == 1
    gc.collect()


def test_redirected_output_survives_a_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    spec = sm.dump(sm.load(LINE).replace(name="数独"))
    ran = subprocess.run([*PROGRAM, "solve", spec], capture_output=True, env=environment)
    assert ran.stdout.decode().startswith("数独\n┌")


@on_linux
def test_output_that_cannot_be_written_is_not_reported_as_no_solution(capsys):
    def solve_into(stdout):
        return subprocess.run([*PROGRAM, "solve", LINE], stdout=stdout, stderr=subprocess.PIPE)

    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed_pipe, Path("/dev/full").open("w") as full_disk:
        piped, saved = solve_into(closed_pipe), solve_into(full_disk)
    assert (piped.returncode, piped.stderr) == (141, b"")
    message = "error: cannot write {}: No space left on device\n"
    assert (saved.returncode, saved.stderr.decode()) == (2, message.format("standard output"))
    ran = run(capsys, "solve", "p.txt", "-o", "/dev/full")
    assert (ran.code, ran.err) == (2, message.format("/dev/full"))


def members_of(group):
    """The live processes in a process group."""
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, its_group = path.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(its_group) == group and state != "Z":
            yield path.parent.name


@on_linux
@pytest.mark.parametrize(("sent", "code"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_worker_is_left_behind(sent, code):
    Path("p.txt").write_text(f"{LINE}\n" + f"{'.' * 81}\n" * 3)
    command = [*PROGRAM, "count", "p.txt", "--jobs=2", "--time-limit=100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdout.readline() == b"1 solution\n"
        assert len(list(members_of(process.pid))) >= 3
        process.send_signal(signal.Signals[sent])
        assert process.wait(60) == code
    for _ in range(300):
        if not (left := list(members_of(process.pid))):
            break
        time.sleep(0.1)
    assert not left


def test_a_terminal_gets_a_progress_bar():
    pty = pytest.importorskip("pty")
    reader, terminal = pty.openpty()
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 80))
    os.set_blocking(reader, False)
    Path("p.txt").write_text(f"{'.' * 81}\n" * 2)
    command = [*PROGRAM, "count", "p.txt", "--json", "--time-limit=0.6"]
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal)
    assert len(ran.stdout.splitlines()) == 2
    assert b"puzzles" in os.read(reader, 65536)
