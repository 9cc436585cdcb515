"""Tables and labels: each input gives the right answer or a refusal, however it was saved."""

import shutil
from datetime import date
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

import sudoku_models as sm
from sudoku_models.formats.migrations import as_format_1
from sudoku_models.formats.tables.writing import write_table

FAULTS = Path(__file__).parent / "faults"
LABELS = {
    "digits": ["Ana", "Ben", "Cy"],
    "rows": ["Day", "Night"],
    "columns": ["Mon", "Tue", "Wed"],
}
SHAPE = {"size": [2, 3], "regions": "none", "lines": "columns"}
WEEK = sm.Puzzle(**SHAPE, labels=LABELS)
ROSTER = [["", "Mon", "Tue", "Wed"], ["Day", "Ana", "", "Cy"], ["Night", "", "Ben", ""]]
GIVENS = "1.3.2."


def staffed(digits, **keys):
    return sm.Puzzle(**SHAPE, labels=LABELS | {"digits": digits}, **keys)


def save(path, *sheets, delimiter=","):
    if path.suffix == ".csv":
        path.write_text("".join(delimiter.join(row) + "\n" for row in sheets[0]))
        return path
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def with_table(key, table):
    line = f'{key} = "{table.name}"\n'
    spec = line + sm.dump(WEEK) if key == "givens" else f"{sm.dump(WEEK)}[objective]\n{line}"
    (path := table.with_suffix(".toml")).write_text(spec)
    return sm.load(path)


def test_a_label_wins_over_a_symbol():
    result = sm.solve(FAULTS / "letters.toml")
    assert result.digits.table().values[1][0] == "A"


LETTERS, NUMBERS = list("ABCDEFGHIJ"), ["2", "3", "4"]


@pytest.mark.parametrize("labels", [LETTERS, NUMBERS, [102, 103, 104]])
def test_a_label_wins_wherever_a_digit_is_written(tmp_path, labels):
    first, empty = str(labels[0]), staffed(labels)
    table = [ROSTER[0], ["Day", labels[0], "", ""]]
    for givens in ({"Day:Mon": first}, f"{first} . .\n. . .", [[first, 0, 0], [0, 0, 0]], table):
        assert dict(staffed(labels, givens=givens).givens) == {(1, 1): 1}
        assert dict(staffed(labels, entries=givens).entries) == {(1, 1): 1}
    assert dict(sm.load(save(tmp_path / "a.xlsx", table), variant=empty).givens) == {(1, 1): 1}
    assert staffed(labels, candidates={"r1c1": [first]}).candidates == {(1, 1): (1,)}
    for nearest in (f"{first} . .\n. . .", [ROSTER[0], ["Day", first, "", ""]]):
        near = staffed(labels, objective={"nearest": nearest})
        assert near.score(near.with_givens([[1, 1, 1], [2, 2, 2]]).givens) == 0


@pytest.mark.parametrize("labels", [LETTERS, NUMBERS, ["3", "1", "2"]])
def test_what_we_write_reads_back_under_labels_like_symbols(labels):
    top = len(labels)
    digits = staffed(labels, givens=[[top, 2, 1], [1, top, 2]]).givens
    keys = {"entries": {"r1c2": 2}, "candidates": {"r2c3": [2, top]}}
    puzzle = staffed(labels, givens={"r1c1": top}, objective={"nearest": digits}, **keys)
    assert sm.dump(puzzle).startswith("format = 2\n")
    assert sm.load(sm.dump(puzzle)) == puzzle
    result = sm.solve(sm.dump(puzzle))
    assert (result.digits, result.objective) == (digits, 0)
    assert puzzle.with_givens(result.solution).givens == digits


def test_format_1_keeps_its_symbols():
    spec = (FAULTS / "letters.toml").read_text().replace('{"Night:Mon" = "A"}', '"1A.\\n...\\n"')
    old = sm.load(f'format = 1\n{spec}[objective]\nnearest = ".A./..."')
    assert dict(old.givens) == {(1, 1): 1, (1, 2): 10}
    assert sm.solve(old).objective == 0
    assert sm.load(sm.dump(old)) == old
    assert as_format_1(old.to_spec(), old)["givens"] == "1A.\n...\n"
    assert sm.load(spec).givens["r1c2"] == sm.load(f"format = 2\n{spec}").givens["r1c2"] == 1
    assert sm.dump(WEEK).startswith("format = 1\n")


def test_a_number_with_two_readings_is_refused():
    with pytest.raises(sm.InputError, match=r"'1\.200' may be 1\.2 or 1200"):
        sm.load(FAULTS / "thousands.toml")


@pytest.mark.parametrize("key", ["costs", "weights"])
@pytest.mark.parametrize(
    ("written", "beside", "number"),
    [
        ("1.200", "950", None),
        ("1,200", "950", None),
        ("1.200", "96,5", 1200),
        ("1,200", "96,5", 1.2),
        ("1,200", "96.5", 1200),
        ("1.200", "0.950", 1.2),
        ("1.200", "2.000.000", 1200),
        ("1\xa0200,5", "950", 1200.5),
        ("1.2000", "950", 1.2),
    ],
)
def test_a_table_settles_its_decimal_mark_or_is_refused(tmp_path, key, written, beside, number):
    rows = [["", "Mon", "Tue", "Wed"], ["Day", written, beside, "1"]]
    rows[0] = ["", *LABELS["digits"]] if key == "costs" else rows[0]
    table = save(tmp_path / "a.csv", rows, delimiter="\t")
    if number is None:
        with pytest.raises(sm.InputError, match=f"'{written}' may be"):
            with_table(key, table)
    else:
        objective = with_table(key, table).objective
        assert (objective.weights or [objective.costs[0][1]])[0][0] == number


def test_a_workbooks_own_numbers_have_one_reading(tmp_path):
    table = save(tmp_path / "a.xlsx", [ROSTER[0], ["Day", 1.125, 950, 1]])
    assert with_table("weights", table).objective.weights[0] == (1.125, 950, 1)


@pytest.mark.parametrize(
    "text",
    [
        ",Mon,Tue\nDay,1,2.5\nNight,3,\n",
        "Costs, in euros\r\n\r\n;Mon;Tue;\r\nDay;1,0;2,5;\r\n;;;\r\nNight;3;;\r\n",
        '# a comment\n\t\t"Mon"\tTue\n\tDay\t1.0\t2.5\n\tNight\t3\n',
        "| | Mon | Tue |\n|---|---|---|\n| Day | 1 | 2.5 |\n| Night | 3 | |\n",
        "1,2.5,\n3,,\n",
    ],
)
def test_a_table_beside_a_spec(tmp_path, text):
    (table := tmp_path / "a.csv").write_text(text, encoding="utf-16", newline="")
    puzzle = with_table("weights", table)
    assert (puzzle.objective.weights, puzzle.warnings) == (((1, 2.5, 0), (3, 0, 0)), ())


def test_labels_run_forward_only():
    with pytest.raises(sm.InputError, match="'Sat-Mon' runs backward"):
        sm.load(FAULTS / "wrap.toml")
    mended = (FAULTS / "wrap.toml").read_text().replace("Sat-Mon", "Sat\u2013Sun, Mon")
    assert sm.solve(mended).status == "none"


def test_a_merged_value_fills_its_range():
    assert sm.solve(FAULTS / "merged-weights.toml").objective == 21


def test_a_formula_without_its_value_is_refused(tmp_path):
    with pytest.raises(sm.InputError, match="cell C2 has a formula"):
        sm.load(FAULTS / "formula-weights.toml")

    def spec_with(value):
        with xlsxwriter.Workbook(tmp_path / "formula-weights.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.merge_range("A1:D1", "Ward 3")
            for number, row in enumerate([ROSTER[0], ["Day", 5, 5], ["Night", 1, 1, 1]], 1):
                sheet.write_row(number, 0, row)
            sheet.write_formula("D3", "=B3", None, value)
        return shutil.copy(FAULTS / "formula-weights.toml", tmp_path)

    assert sm.solve(spec_with(5)).objective == 21
    with pytest.raises(sm.InputError, match="cell D3 has a formula"):
        sm.load(spec_with(0))  # which XlsxWriter stores unless it is told the value


def test_holes_go_by_label():
    puzzle = staffed(LABELS["digits"], holes="Night:Tue-Wed", givens={"Night": "Ana"})
    assert (puzzle.grid.holes, dict(puzzle.givens)) == ({(2, 2), (2, 3)}, {(2, 1): 1})
    assert sm.load(sm.dump(puzzle)) == puzzle


def test_leave_may_overlap_itself():
    puzzle = WEEK.replace(rules=[{"type": "leave", "away": {"Ana": "Mon-Tue, Tue, Day:Mon"}}])
    assert sm.count(puzzle).count == 2 * 2 * 6


DAYS = pd.date_range("2026-01-05", periods=3)


@pytest.mark.parametrize("labels", [DAYS, list(DAYS.strftime("%F")), [d.date() for d in DAYS]])
def test_dates_may_head_the_columns(tmp_path, labels):
    dated = sm.Puzzle(**SHAPE, labels=LABELS | {"columns": labels})
    frame = pd.DataFrame([row[1:] for row in ROSTER[1:]], LABELS["rows"], DAYS)
    frame.to_csv(tmp_path / "a.csv")
    frame.to_excel(tmp_path / "a.xlsx")
    for source in (frame, frame.T, frame.iloc[:, ::-1], tmp_path / "a.csv", tmp_path / "a.xlsx"):
        assert str(sm.load(source, variant=dated).givens) == GIVENS
    assert (
        str(dated.with_givens(frame.rename(columns={DAYS[0]: date(2026, 1, 5)})).givens) == GIVENS
    )


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("turn", [list, lambda rows: list(map(list, zip(*rows, strict=True)))])
def test_remarks_are_left_out_with_a_warning(tmp_path, name, turn):
    rows = turn([[*row, x] for row, x in zip(ROSTER, ["Remarks", "ask Cy", ""], strict=True)])
    table = save(tmp_path / name, rows)
    for puzzle in (sm.load(table, variant=WEEK), with_table("givens", table)):
        [warning] = puzzle.warnings
        assert (str(puzzle.givens), "ask Cy" in warning) == (GIVENS, True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_sheet_of_notes_is_left_out_with_a_warning(tmp_path, order):
    table = save(tmp_path / "a.xlsx", *[ROSTER, [["Notes"], ["Ben", "swaps on Friday"]]][::order])
    for puzzle in (sm.load(table, variant=WEEK), with_table("givens", table)):
        [warning] = puzzle.warnings
        assert (str(puzzle.givens), "swaps on Friday" in warning) == (GIVENS, True)


def test_a_misspelt_day_is_no_remark(tmp_path):
    table = save(tmp_path / "a.csv", [["", "Mon", "Tue", "Wde"], *ROSTER[1:]])
    with pytest.raises(sm.InputError, match="'Wde'; did you mean 'Wed'"):
        sm.load(table, variant=WEEK)


def test_a_label_is_never_written_as_a_formula(tmp_path):
    labels = ["{=1+1}", "=A1", "http://example.com"]
    write_table(staffed(labels, givens="123/231").givens, tmp_path / "a.xlsx")
    _, *cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [(x, "s") for x in labels]


@pytest.mark.parametrize("digits", [LABELS["digits"], NUMBERS])
def test_holes_go_by_label_in_format_1(digits):
    spec = sm.dump(staffed(digits)).replace("format = 2", "format = 1")
    assert sm.load('holes = "Night:Mon"\ngivens = ".../..."\n' + spec).grid.holes == {(2, 1)}


NUMBERED = [["", "Mon", "Tue", "Wed"], ["Day", 2, 3, 4], ["Night", 3, 4, 2]]


@pytest.mark.parametrize("rows", [NUMBERED, [row[1:] for row in NUMBERED[1:]]])
def test_a_workbooks_numbers_are_labels(tmp_path, rows):
    save(tmp_path / "old.xlsx", rows)
    spec = sm.dump(staffed(["2", "3", "4"]))
    (tmp_path / "near.toml").write_text(spec + '[objective]\nnearest = "old.xlsx"')
    (tmp_path / "given.toml").write_text('givens = "old.xlsx"\n' + spec)
    for name in ("near.toml", "given.toml"):
        assert sm.solve(tmp_path / name).digits.rows() == [[1, 2, 3], [2, 3, 1]]


def test_a_frames_numbers_are_labels_even_among_blanks():
    frame = pd.DataFrame([[2, 3, None], [None] * 3], LABELS["rows"], LABELS["columns"])
    puzzle = staffed(["2", "3", "4"], objective={"nearest": frame})
    assert sm.solve(puzzle).digits.rows()[0][:2] == [1, 2]
    assert sm.load(sm.dump(puzzle)) == puzzle


@pytest.mark.parametrize(
    "keys",
    [
        {"givens": {"r1c1": 4}},
        {"givens": {"r1c1": "1"}},
        {"rules": [{"type": "leave", "away": [[4, "Mon"]]}]},
        {"rules": [{"type": "leave", "away": {"1": "Mon"}}]},
    ],
)
def test_numbers_that_clash_are_never_read_both_ways(keys):
    with pytest.raises(sm.InputError, match="digit"):
        staffed(["2", "3", "4"], **keys)


def test_remarks_and_notes_may_name_the_staff(tmp_path):
    notes = [["Ana", "part time"], ["Ben", "new"], ["Cy", "senior"]]
    remarked = [[*row, remark] for row, remark in zip(ROSTER, ["Remarks", "Ben", 3], strict=True)]
    save(tmp_path / "week.xlsx", notes, remarked)
    (tmp_path / "week.toml").write_text('givens = "week.xlsx"\n' + sm.dump(WEEK))
    puzzle = sm.load(tmp_path / "week.toml")
    assert (str(puzzle.givens), len(puzzle.warnings)) == (GIVENS, 2)
