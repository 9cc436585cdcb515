"""Records, workbooks, arrays and data frames, and tables with labels."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

import sudoku_models as sm
from sudoku_models.formats import load, load_all
from sudoku_models.formats.reading import as_sources
from tests.cli.running import run
from tests.formats.samples import (
    JIGSAW,
    NINE,
    OTHER,
    REGIONS,
    SOLVED,
    givens,
    outcomes,
    rows,
    table,
)

ARRAY = np.array([int(symbol) for symbol in NINE.replace(".", "0")]).reshape(9, 9)


def as_csv(record, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([record, record.values()])
    return text.getvalue()


@pytest.fixture(params=[json.dumps, as_csv, lambda record: as_csv(record, ";")])
def saved(request):
    return request.param


@pytest.mark.parametrize(
    "record",
    [
        {"source": "a", "question": NINE, "answer": SOLVED, "rating": 3},
        {"y": SOLVED, "x": NINE},
        {"rules": "Normal sudoku rules\napply.", "initial_board": NINE, "rows": 9, "visuals": "[]"},
        {"givens": NINE, "clues": 33, "tags": ["easy"], "diagonal": False},
        {"grid": ARRAY.tolist(), "size": 9, "url": "https://example.com/1"},
    ],
    ids=range(5),
)
def test_a_record_may_have_any_names_and_extra_fields(saved, record):
    puzzle = load(saved(record))
    assert (str(puzzle.givens), puzzle.warnings) == (NINE, ())


def test_a_record_gives_a_name_and_regions(saved):
    puzzle = load(saved({"id": 1, "Name": "Monday easy", "puzzle": JIGSAW, "regions": REGIONS}))
    assert puzzle == load(f"{JIGSAW} {REGIONS}").replace(name="Monday easy")


def test_a_field_may_hold_a_link(saved):
    killer = load("killer")
    assert len(load(saved({"day": 1, "link": sm.convert(killer, "fpuzzles")})).rules) == 30


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"cages": [{"cells": ["r1c1"], "value": 3}]}, "'cages' beside the puzzle"),
        ({"visual_elements": '[{"type": "cage"}]'}, "'visual_elements' beside the puzzle"),
        ({"antiknight": True}, "'antiknight' beside the puzzle"),
        ({"rows": 6}, "rows is 6"),
    ],
)
def test_a_field_of_rules_is_refused(saved, extra, words):
    with pytest.raises(sm.InputError, match=words):
        load(saved({"puzzle": NINE} | extra))


@pytest.mark.parametrize(
    "extra", [{"rules": "Bishops see far"}, {"variant": "diagonal"}, {"progress": OTHER}]
)
def test_a_field_that_may_matter_is_quoted(saved, extra):
    [warning] = load(saved({"puzzle": NINE} | extra)).warnings
    assert all(value in warning for value in extra.values())


def test_a_table_of_records_below_titles_and_joined_to_another():
    header = "name,puzzle,note\n"
    text = f'My list,,\n,,\n{header}a,{NINE},"two\nlines"\nb,{NINE[1:]},\n{header}c,{OTHER},\n'
    assert outcomes(text) == [NINE, "line 6: puzzle: found 80 cells, but a 9×9 grid has 81", OTHER]


@pytest.mark.parametrize("blank", ["-", "_", "*", ""])
def test_zero_is_a_digit_where_another_blank_is_written(blank):
    in_hex = givens(16).replace("G", "0")
    assert outcomes(table(in_hex, "\t", blank)) == [in_hex]
    assert "digits are 0 to 8" in load(NINE.replace("9", "0")).warnings[0]
    assert load(NINE.replace(".", "0", 3)) == load(NINE)


@pytest.mark.parametrize(
    "source",
    [
        ARRAY,
        ARRAY.ravel(),
        ARRAY.tolist(),
        [tuple(row) for row in ARRAY],
        np.where(ARRAY == 0, np.nan, ARRAY),
        rows(NINE),
        pd.DataFrame(ARRAY, index=list("abcdefghi"), columns=list("ABCDEFGHI")),
        pd.DataFrame(ARRAY, dtype="Int64").replace(0, pd.NA),
        pd.read_csv(io.StringIO(pd.DataFrame(ARRAY).to_csv())),
        pd.DataFrame({"puzzle": [NINE], "rating": [1.5]}),
        pd.DataFrame([(r, c, d) for (r, c), d in np.ndenumerate(ARRAY)], columns=[*"rcv"]),
        {"givens": NINE},
    ],
    ids=range(12),
)
def test_rows_from_python(source):
    assert load(source) == load(NINE)


def test_rows_and_names_are_taken_wherever_a_puzzle_is():
    assert sm.solve(ARRAY).solution == sm.solve(NINE).solution
    assert sm.dump(ARRAY) == sm.dump(load(NINE))
    assert load(sm.dump("killer")) == load("killer")
    for one in (ARRAY, ARRAY.tolist(), list(ARRAY), pd.DataFrame(ARRAY), NINE):
        assert [load(each) for each in as_sources(one)] == [load(NINE)]
    assert list(as_sources([ARRAY.tolist(), NINE])) == [ARRAY.tolist(), NINE]
    assert len(list(load_all(np.array([ARRAY] * 3)))) == 3


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (ARRAY[:8], "8 rows of 9 cells"),
        ([], "no puzzle"),
        ({1, 2}, "or rows"),
        ([[max]], "a digit"),
    ],
    ids=range(4),
)
def test_what_is_not_rows(source, words):
    with pytest.raises(sm.InputError, match=words):
        load(source)


@pytest.fixture
def workbook(tmp_path):
    def save(*sheets, corner=(0, 0)):
        with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
            for written in sheets:
                sheet = book.add_worksheet()
                for number, row in enumerate(written):
                    sheet.write_row(corner[0] + number, corner[1], [x or None for x in row])
        return path

    return save


def test_a_workbook_holds_whatever_a_csv_may(workbook):
    assert outcomes(workbook(ARRAY.tolist(), [], ARRAY.T.tolist()))[0] == NINE
    assert outcomes(workbook(ARRAY.tolist(), corner=(3, 2))) == [NINE]
    assert outcomes(workbook([["row", "col", "digit"], [4, 1, 2]])) == ["." * 12 + "2..."]
    assert load(workbook([["name", "puzzle"], ["First", NINE]])).name == "First"


@pytest.mark.parametrize("title", [[], [["My puzzle"]]])
def test_a_sheet_may_stop_short_of_its_grid(workbook, title):
    cut = ARRAY.copy()
    cut[8], cut[:, 8] = 0, 0
    assert load(workbook(title + cut.tolist())) == load(cut)
    with pytest.raises(sm.InputError, match="cannot tell which empty rows"):
        load(workbook(cut.tolist(), corner=(4, 2)))


@pytest.mark.parametrize("notes", [[], [["From the paper"]]])
@pytest.mark.parametrize("corner", [(0, 0), (0, 1), (1, 0), (1, 1), (3, 2)])
@pytest.mark.parametrize("edge", [np.s_[0], np.s_[8], np.s_[:, 0], np.s_[:, 8]])
def test_a_grid_with_an_empty_edge_is_never_shifted_in_silence(workbook, edge, corner, notes):
    cut = ARRAY.copy()
    cut[edge] = 0
    try:
        puzzle = load(workbook(cut.tolist() + notes, corner=corner))
    except sm.InputError as error:
        assert corner != (0, 0) and "write 0 or ." in str(error)
    else:
        is_said = any("taken to start at A1" in warning for warning in puzzle.warnings)
        assert puzzle.givens == load(cut).givens or (is_said and corner != (0, 0))


def test_other_layouts_may_stand_anywhere_on_a_sheet(workbook):
    headed = [[None, *range(1, 10)], *([n, *row] for n, row in enumerate(ARRAY.tolist(), 1))]
    triples = [[r + 1, c + 1, int(digit)] for (r, c), digit in np.ndenumerate(ARRAY) if digit]
    for written in (headed, triples):
        assert load(workbook(written, corner=(2, 1))) == load(NINE)
    cages = [*map(list, ["AABB", "CCDD", "EEFF", "GGHH"]), [], ["A", "5+"], ["B", "20x"]]
    cages += [[label, "5+"] for label in "CDEFGH"]
    assert len(load(workbook(cages, corner=(2, 1))).rules) == 8


def test_a_4x4_with_an_empty_column_is_no_table_of_triples():
    assert outcomes(",2,3,4\n,4,1,2\n,1,4,3\n,3,2,1") == [".234.412.143.321"]
    assert outcomes("1,2,3,\n3,4,1,\n2,1,4,\n4,3,2,") == ["123.341.214.432."]


def test_a_field_that_names_the_kind_of_puzzle():
    assert not load({"puzzle": NINE, "type": "Classic 9x9"}).warnings
    assert "'X'" in load({"puzzle": NINE, "type": "X"}).warnings[0]


def test_json_collections_and_json_triples():
    assert outcomes(json.dumps({"puzzles": [{"grid": NINE}, {"grid": OTHER}]})) == [NINE, OTHER]
    cells = [{"col": 1, "row": 4, "value": 2}, {"row": 1, "col": 2, "value": 3}]
    assert outcomes(json.dumps(cells)) == [".3" + "." * 10 + "2..."]


def test_a_sheet_that_cannot_be_trusted(workbook):
    with pytest.raises(sm.InputError, match="past the limit of column ZZ"):
        load(workbook([[1]], corner=(1_000_000, 16_000)))
    with pytest.raises(sm.InputError, match="'about 1' is neither"):
        load(workbook([["about 1", *ARRAY[0, 1:].tolist()], *ARRAY[1:].tolist()]))
    with xlsxwriter.Workbook(path := workbook()) as book:
        book.add_worksheet().write_formula("B2", "=1/0", None, "#DIV/0!")
    with pytest.raises(sm.InputError, match="cell B2 holds an error"):
        load(path)


ROSTER = sm.Puzzle(
    size=4,
    givens="1.../..2./.3../...4",
    labels={
        "digits": ["Ana", "Zoë", "=Cy", "Di, RN"],
        "rows": ["Early", "Late", "Night", "Call"],
        "columns": ["Mon", "Tue", "Wed", "Thu"],
    },
)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize("puzzle", [ROSTER, load(OTHER)], ids=["labels", "none"])
def test_a_solution_is_written_as_a_table_that_reads_back(capsys, tmp_path, suffix, puzzle):
    path = tmp_path / f"roster{suffix}"
    [row] = run(capsys, "solve", sm.dump(puzzle), "--table", path, "--json").rows
    assert str(load(path, variant=puzzle).givens) == row["solution"]


def test_a_label_stays_text_in_a_table(capsys, tmp_path):
    run(capsys, "solve", sm.dump(ROSTER), "--table", path := tmp_path / "roster.csv")
    written = path.read_text(encoding="utf-8-sig").splitlines()
    assert written[:2] == [",Mon,Tue,Wed,Thu", 'Early,Ana,Zoë,"Di, RN",\'=Cy']
    ran = run(capsys, "solve", "clueless-distinct", "--table", path)
    assert (ran.code, path.read_text(encoding="utf-8-sig").splitlines()) == (1, written)
    assert "name a .csv" in run(capsys, "solve", "clueless", "--table", tmp_path / "a.pdf").err


@pytest.mark.parametrize(
    "source",
    [
        "Week 1\n;Mon;Tue;Wed;Thu\nEarly;Ana;;;\nLate;;;zoë;\nNight;;;;\nCall;;;;\n",
        ",Late,Early\nWed,Zoë,\nMon,,Ana",
        "Ana,,,\n,,Zoë,\n,,,\n,,,\n",
        pd.DataFrame({"Mon": ["Ana", None], "Wed": [None, "Zoë"]}, index=["Early", "Late"]),
        [["Ana", 0, 0, 0], [0, 0, "Zoë", 0], [0] * 4, [0] * 4],
    ],
    ids=range(5),
)
def test_givens_in_the_words_of_the_labels(source):
    assert outcomes(source, variant=ROSTER) == ["1.....2........."]
