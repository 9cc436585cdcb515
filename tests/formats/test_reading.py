import io
import itertools
import sys

import pytest

from sudoku_models.core.errors import InputError
from sudoku_models.core.limits import MAX_DOCUMENT_BYTES
from sudoku_models.core.puzzle import Puzzle
from sudoku_models.formats import dump, load, load_all, read
from tests.formats.samples import FOUR, JIGSAW, NINE, OTHER, REGIONS, outcomes, table

CAGE = {"type": "cage", "cells": ["r1c1", "r1c2"], "total": 3}
SPEC = dump(Puzzle(name="Café", size=4, givens=FOUR, rules=[CAGE]))


class Endless(io.RawIOBase):
    """A pipe that never closes, and counts what is taken from it."""

    def __init__(self, piece):
        self.piece, self.taken = piece, 0

    def read(self, size):
        chunk = self.piece * max(1, size // len(self.piece))
        self.taken += len(chunk)
        return chunk


@pytest.fixture
def saved(tmp_path):
    def save(content, name="puzzle.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


SAVED = [
    SPEC,
    f"Café\n{NINE}\nZoë,{OTHER}",
    f"Café\n{table(NINE)}",
    table(NINE, " ", "·"),
    ".Shape~4x4\n.Var~A~x~2\n.Thermo~R1C1~VA1\n.~R1C2_2\n",
]


@pytest.mark.parametrize("text", SAVED, ids=range(len(SAVED)))
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(saved, text, end, encoding):
    path = saved(text.replace("\n", end).encode(encoding))
    assert list(load_all(path)) == list(load_all(text))


def test_utf_8_with_few_letters_is_not_taken_for_another_encoding(saved):
    text = f"数独 {NINE.replace('.', '0')}\n" + f"{NINE.replace('.', '0')}\n" * 7
    assert next(load_all(saved(text))).name == "数独"
    kenken = "AABC\nDDBB\nEEFF\nEGGG\n\nA 7+\nB 16×\nC 1+\nD 4+\nE 5+\nF 7+\nG 8+\n"
    assert load(saved(kenken)) == load(kenken)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_in_a_file(saved, encoding):
    *_, last = load_all(saved((f"{NINE}\n" * 1000 + f"Zoë {OTHER}\n").encode(encoding)))
    assert last.name == "Zoë"


def test_names_in_any_case_and_paths_of_any_kind(saved):
    assert load(" Clueless ").name == "Clueless"
    path = saved(NINE, "no suffix")
    assert load(path) == load(str(path)) == load(NINE)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("cluless", "did you mean 'clueless'"),
        ("clueless.toml", "did you mean the variant 'clueless'"),
        ("puzle.txt", "no such file: 'puzle.txt'; did you mean 'puzzle.txt'"),
        ("nowhere/2026010112000000.txt", "no such file"),
        (".", "this is a directory"),
        ("", "holds no puzzle"),
        (7, "expected a name, a path or puzzle text"),
        (f"{NINE}\n{OTHER}", "several puzzles"),
    ],
)
def test_a_source_that_cannot_be_used(saved, monkeypatch, source, message):
    monkeypatch.chdir(saved(NINE).parent)
    with pytest.raises(InputError, match=message):
        load(source)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "there is no puzzle in it"),
        (b"# only a comment\nand a title\n", "there is no puzzle in it"),
        (bytes(range(256)) * 4, "binary data"),
        (b"PK\x03\x04 and so on", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (b"size = 4\n" + b"# padding\n" * (MAX_DOCUMENT_BYTES // 9), "past the limit"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_file_that_cannot_be_used(saved, content, message):
    with pytest.raises(InputError, match=f"puzzle.txt.*{message}"):
        load(saved(content))


@pytest.mark.parametrize("piece", [b"1", b"some words\n", b"# a comment\n", b"123\n", b"\n"])
def test_endless_input_without_a_puzzle_is_refused(monkeypatch, piece):
    monkeypatch.setattr(sys, "stdin", pipe := Endless(piece))
    with pytest.raises(InputError, match="standard input"):
        next(read("-"))
    assert pipe.taken < 1.1 * MAX_DOCUMENT_BYTES


@pytest.mark.parametrize("line", [NINE, FOUR])
def test_standard_input_is_streamed(monkeypatch, line):
    monkeypatch.setattr(sys, "stdin", pipe := Endless(f"{line}\n".encode()))
    assert [str(p.givens) for p in itertools.islice(read("-"), 200)] == [line] * 200
    assert pipe.taken < 100_000


def test_a_file_of_lines_has_no_size_limit(saved):
    count = MAX_DOCUMENT_BYTES // 500
    assert sum(1 for _ in load_all(saved(f"{NINE} {'a comment ' * 50}\n" * count))) == count


def test_an_error_names_the_file_and_the_line(saved):
    path = saved(f"{NINE}\r\n\r\n{NINE[:80]}\r\n")
    assert outcomes(path)[1].startswith(f"{path}, line 3: found 80 cells")


def test_a_variant_lends_its_rules_but_not_its_example():
    givens = "." * 15 + "1"
    puzzle = load(givens, variant=SPEC)
    assert (str(puzzle.givens), puzzle.rules, puzzle.name) == (givens, load(SPEC).rules, "")
    assert load("." * 36, variant="clueless").name == "Clueless"


def test_a_variant_takes_a_spec_of_bare_givens_with_its_entries():
    puzzle = load(Puzzle(size=4, givens=FOUR, entries={"r1c2": 2}), variant=SPEC)
    assert (len(puzzle.rules), str(puzzle.givens), puzzle.entries["r1c2"]) == (1, FOUR, 2)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"{JIGSAW} {REGIONS}", "brings its own regions or rules"),
        ("clueless-distinct", "brings its own regions or rules"),
        (SPEC, "the puzzle has a 4×4 grid, but the variant has a 6×6 grid"),
        (NINE, "found 81 cells, but the variant's grid has 36"),
    ],
)
def test_a_variant_never_replaces_what_the_input_states(source, message):
    with pytest.raises(InputError, match=message):
        load(source, variant="clueless")


@pytest.mark.parametrize(
    "text",
    [
        'SIZE = 4.0\n[[Rules]]\nType = "CAGE"\nCells = [[1.0, 1], "R1C2"]\nTOTAL = 3.0',
        '```toml\nformat = "1"\nsize =\xa04\nrules=[{type="cage",cells="r1c1 r1c2",total=3}]\n```',
        '{"Size": 4, "rules": [{"type": "cage", "cells": ["r1c1", "r1c2"], "total": 3}]}',
    ],
)
def test_a_spec_as_people_write_it(text):
    assert load(text) == Puzzle(size=4, rules=[CAGE])


def test_region_labels_keep_their_case():
    text = 'size = 4\n[[rules]]\ntype = "regions"\nregions = {A = ["r1c1"], a = ["r2c2"]}'
    assert [label for label, _ in load(text).rules[0].regions] == ["A", "a"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("My puzzle\nsize = 4", "line 1.*start a title or a comment with #"),
        ("size = 4\nSize = 6", "'size' is given twice"),
        ("sise = 4", "did you mean 'size'"),
        ("format = 3", "reads format 1 or 2"),
        ("size = " + "[" * 100 + "]" * 100, "nested past the limit"),
        ("size = " + "[" * 5000 + "]" * 5000, "nested past the limit"),
        ("size = 4\n" + "a." * 100_000 + "a = 1", "nested past the limit"),
        ("size = " + "9" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_spec(text, message):
    with pytest.raises(InputError, match=message):
        load(text)
