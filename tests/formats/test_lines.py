import pytest

from sudoku_models.formats import load, load_all
from tests.formats.samples import (
    FOUR,
    JIGSAW,
    NINE,
    OTHER,
    REGIONS,
    SOLVED,
    givens,
    outcomes,
    rows,
    solution,
)

ZEROS = NINE.replace(".", "0")


@pytest.mark.parametrize("side", range(4, 26))
def test_a_line_of_any_size(side):
    puzzle = load(givens(side))
    assert str(puzzle.givens) == givens(side)
    assert bool(puzzle.warnings) == (side in (5, 7, 11, 13, 17, 19, 23))
    assert outcomes(f"{givens(side)} {solution(side)}\n" * 3) == [givens(side)] * 3
    assert outcomes(solution(side)) == [solution(side)]


@pytest.mark.parametrize(
    "line",
    [
        *(NINE.replace(".", blank) for blank in "0_*-xX?"),
        NINE.replace("...", "…"),
        f"  {NINE}\t{SOLVED}  ",
        f"{NINE} 12",
        f"{NINE} # {OTHER}",
        f"{NINE}#a comment",
        f"{NINE} ED=9.1/1.2/1.2 by someone",
        f"{ZEROS},{SOLVED}",
        f'"{ZEROS}";"{SOLVED}"',
        f"{SOLVED},{ZEROS}",
        f"{NINE}:1:{SOLVED}",
        f"00a1b2c3d4e5 {ZEROS}  7.2",
        f"{'0a1b' * 16} {ZEROS}",
        f"2026-01-05,{ZEROS}",
        f"202601051200,{ZEROS}",
        f"Très difficile, no. 3: {NINE}",
        "/".join(rows(NINE)),
        " ".join(rows(ZEROS)),
        "|".join(rows(NINE)),
        ",".join(ZEROS),
        ",".join(NINE).replace(".", ""),
        " ".join(NINE),
        f"https://www.sudokuwiki.org/sudoku.htm?bd={ZEROS}",
    ],
)
def test_ways_to_write_a_line(line):
    assert outcomes(line) == [NINE]
    assert outcomes(f"{OTHER}\n{line}\n{OTHER}") == [OTHER, NINE, OTHER]


def test_a_name_before_the_puzzle_is_kept():
    text = f"name\tpuzzle\nThe first\t{NINE}\nsecond\t{OTHER}\n\t{NINE}"
    assert [puzzle.name for puzzle in load_all(text)] == ["The first", "second", ""]


def test_the_puzzles_of_a_file_share_their_lowered_rules():
    first, second = load_all(f"{NINE}\n{OTHER}")
    assert first.network() is second.network()


def test_titles_and_comments_are_passed_over():
    text = f"My list, 2026\n=====\nPuzzle 1\n{NINE}\n\n// x\nPuzzle 2\n{OTHER}\nHard:\n{NINE}\n"
    assert outcomes(text) == [NINE, OTHER, NINE]


BAD_LINES = [
    *(NINE[:length] for length in (3, 9, 11, 15, 24, 30, 49, 80)),
    NINE + "1",
    NINE[:40] + "o" + NINE[41:],
    NINE[:40] + "é" + NINE[41:],
    NINE[:40] + "\0" + NINE[41:],
    "abc" + NINE[3:],
    f"{NINE[:80]} {SOLVED}",
    f"{ZEROS[:30]},{SOLVED}",
    f"{NINE[:40]} {NINE[40:]} {SOLVED}",
    f"a name\t{NINE[:50]}",
    f"4.30021E+78,{SOLVED}",
    "z" * 81,
    "1" * 100_000,
]


@pytest.mark.parametrize("bad", BAD_LINES, ids=range(len(BAD_LINES)))
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_line_is_reported_in_its_place(bad, place):
    lines = [NINE, OTHER]
    lines.insert(place, bad)
    found = outcomes("\n".join(lines))
    assert found.pop(place).startswith(f"line {place + 1}: ")
    assert found == [NINE, OTHER]


def test_each_of_several_bad_lines_has_its_own_error():
    found = outcomes("\n".join([NINE, "123", "12345", "1.3.567", "not a puzzle", OTHER]))
    assert [text[:7] for text in found[1:-1]] == ["line 2:", "line 3:", "line 4:", "line 5:"]


def test_a_line_cut_to_a_smaller_grid_gets_a_warning():
    _, short = load_all(f"{NINE}\n{'..3.' * 4}")
    assert "cut short" in short.warnings[0]


@pytest.mark.parametrize("missing", ["", "n/a"])
def test_a_solution_never_stands_in_for_a_missing_puzzle(missing):
    found = outcomes(f"Quizzes,Solutions\n{missing},{SOLVED}\n{ZEROS},{SOLVED}")
    assert found == [f"line 2: {missing!r} is not a puzzle", NINE]


@pytest.mark.parametrize("count", [2, 4, 15, 16, 17, 32, 120])
def test_short_lines_with_small_digits_are_a_puzzle_each(count):
    assert outcomes(f"{FOUR}\n" * count) == [FOUR] * count


def test_sixteen_lines_with_large_digits_are_one_grid():
    assert outcomes("\n".join(rows(givens(16)))) == [givens(16)]
    assert outcomes(("." * 16 + "\n") * 16) == ["." * 256]


def test_one_slip_does_not_turn_sixteen_puzzles_into_a_grid():
    found = outcomes(f"5{FOUR[1:]}\n" + f"{FOUR}\n" * 15)
    assert found == ["line 1: r1c1: digit 5 is out of range; the digits are 1 to 4", *[FOUR] * 15]


def test_a_variant_settles_what_sixteen_lines_are():
    assert outcomes(f"{FOUR}\n" * 16, variant="size = 16") == [FOUR * 16]
    assert outcomes(("." * 16 + "\n") * 16, variant="size = 4") == ["." * 16] * 16


def test_other_alphabets_of_large_grids():
    numbers = " ".join("0" if s == "." else str(int(s, 36)) for s in givens(16))
    lettered = "".join(s if s == "." else chr(64 + int(s, 36)) for s in givens(16))
    assert outcomes(" ".join(rows(givens(16)))) == [givens(16)]
    assert outcomes(numbers) == outcomes(lettered) == outcomes(givens(16).lower()) == [givens(16)]
    in_hex = load(givens(16).replace("G", "0"))
    assert (in_hex.grid.digits[0], len(in_hex.givens)) == (0, len(load(givens(16)).givens))


def test_a_region_map_may_follow_the_givens():
    numbered = REGIONS.translate(str.maketrans("ABCDEF", "123456"))
    for labels in (REGIONS, numbered):
        regions = load(f"{JIGSAW} {labels}").grid.regions
        assert regions[0].cells == ((1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 1))


def test_a_map_with_a_slip_is_not_passed_over_as_a_comment():
    assert outcomes(f"{JIGSAW} {REGIONS[1:]}") == [
        "the givens have 36 cells, and the region map 35"
    ]


def test_a_plus_marks_a_players_digit():
    puzzle = load("+" + NINE)
    assert (str(puzzle.givens), dict(puzzle.entries)) == ("." + NINE[1:], {(1, 1): 1})


def test_a_pencil_mark_line_is_a_position():
    cells = ["1........", ".2.......", *[".23456789"] * 79]
    puzzle = load("".join(cells))
    assert dict(puzzle.givens) == {(1, 1): 1}
    assert (puzzle.candidates[1, 2], puzzle.candidates[9, 9]) == ((2,), tuple(range(2, 10)))
    assert "pencil marks has 729" in outcomes("".join(cells)[:-1])[0]


def test_a_grid_past_the_limit():
    assert outcomes("." * 900) == ["found 900 cells; the limit is 25×25, or 35×35 with --variant"]


def test_the_corpus_of_lines(corpus):
    for path in (corpus / "classic").iterdir():
        lines = path.read_text().splitlines()[path.suffix == ".tsv" :]
        named = path.name == "named.tsv"
        assert outcomes(path) == [x.split("\t")[1] if named else x.split()[0] for x in lines]


def test_a_count_on_the_first_line_is_skipped_only_if_it_is_true():
    assert outcomes(f"2\n{NINE}\n\n{OTHER}\n") == [NINE, OTHER]
    for wrong in (1, 3):
        error, *rest = outcomes(f"{wrong}\n{NINE}\n{OTHER}\n")
        assert ("line 1" in error, rest) == (True, [NINE, OTHER])


@pytest.mark.parametrize(("side", "width"), [(9, 27), (9, 72), (9, 80), (16, 80), (25, 76)])
def test_a_lone_puzzle_may_be_wrapped(side, width):
    line = givens(side)
    wrapped = "\n".join(line[start : start + width] for start in range(0, len(line), width))
    assert outcomes(wrapped) == outcomes(f"{wrapped}\n\n") == [line]


def test_bad_lines_in_a_batch_are_not_joined():
    *errors, last = outcomes(f"{NINE[:41]}\n{OTHER[:40]}\n{NINE}")
    assert ([error[:6] for error in errors], last) == (["line 1", "line 2"], NINE)
