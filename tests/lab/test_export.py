import re
import shutil
import subprocess

import highspy
import pytest
from ortools.sat.python import cp_model

import sudoku_models as sm
from sudoku_models.backends import BACKENDS
from sudoku_models.lab import export
from tests.samples import IRREGULAR, IRREGULAR_SOLUTION, SMALL

pytestmark = pytest.mark.mip

# These weights leave one best grid.
MAXIMUM = sm.Puzzle(
    size=4,
    givens="..../..../..1./.2..",
    rules=[sm.rules.Cage(cells="r1c1 r2c2", total=3, penalty=0.25)],
    objective={"sense": "max", "weights": [[125, 25, 5, 1], [0.5, 0, 0.125, 0], [0] * 4, [0] * 4]},
)
NAMES = [
    "end",
    "e1",
    "info",
    "3 < 4",
    "\\input{x} $%&#_^~",
    "名前",
    "free",
    "a\nb",
    "obj",
    "RHS_V",
    "x" * 300,
]
AWKWARD = sm.load(SMALL).replace(
    name="100% \\bad{ [title]",
    rules=[sm.rules.Cage(cells="r1c1 r1c2", total=3, name=name) for name in [*NAMES, "x r1c1 1"]],
)


def highs_alone(path):
    """The status, grid and objective that HiGHS finds, read from the file's own names."""
    highs = highspy.Highs()
    highs.silent()
    assert highs.readModel(str(path)) == highspy.HighsStatus.kOk
    highs.setOptionValue("mip_rel_gap", 0)
    highs.run()
    digits = {}
    for name, value in zip(highs.getLp().col_names_, highs.getSolution().col_value, strict=True):
        if cell := re.fullmatch(r"v_(r\dc\d)", name):
            digits[cell[1]] = round(value)
        elif (flag := re.fullmatch(r"x_(r\dc\d)_(\d)", name)) and value > 0.5:
            digits[flag[1]] = int(flag[2])
    grid = "".join(str(digits[cell]) for cell in sorted(digits))
    return highs.getModelStatus().name, grid, highs.getObjectiveValue()


def optimum_in(path, result):
    negated = path.read_text().startswith("* This minimises minus")
    return pytest.approx((result.objective or 0) * (-1 if negated else 1))


@pytest.mark.skipif(not shutil.which("glpsol"), reason="no GLPK")
@pytest.mark.parametrize(("suffix", "flag"), [(".lp", "--lp"), (".mps", "--freemps")])
def test_glpk_finds_our_optimum(tmp_path, suffix, flag):
    path, report = tmp_path / f"model{suffix}", tmp_path / "report.txt"
    with_a_constant = sm.build(SMALL, "mip")
    with_a_constant.model.setObjective(with_a_constant.value("r1c2") + 7)
    for built in (with_a_constant, *(sm.build(it, "mip") for it in (AWKWARD, MAXIMUM))):
        export(built, path)
        subprocess.run(["glpsol", flag, path, "-o", report], check=True, capture_output=True)
        assert "INTEGER OPTIMAL" in report.read_text()
        found = float(re.search(r"Objective: .*= (\S+)", report.read_text())[1])
        assert found == optimum_in(path, built.solve())


@pytest.mark.parametrize("encoding", BACKENDS["mip"].encodings)
@pytest.mark.parametrize("suffix", [".lp", ".mps"])
def test_highs_alone_finds_our_solution(tmp_path, suffix, encoding):
    path = tmp_path / f"model{suffix}"
    for puzzle in (IRREGULAR, MAXIMUM, AWKWARD):
        export(puzzle, path, encoding=encoding)
        ours = sm.solve(puzzle)
        assert highs_alone(path) == ("kOptimal", ours.solution, optimum_in(path, ours))
    export("11../..../..../....", path, encoding=encoding, logic="basic")
    assert highs_alone(path)[0] == "kInfeasible"


@pytest.mark.skipif(not shutil.which("cbc"), reason="no CBC")
def test_cbc_keeps_the_integers_of_an_lp_file(tmp_path):
    export(MAXIMUM, tmp_path / "model.lp", encoding="big-m")
    log = subprocess.check_output(["cbc", tmp_path / "model.lp", "solve"], text=True, timeout=120)
    assert float(re.search(r"Objective value: +(\S+)", log)[1]) == sm.solve(MAXIMUM).objective


def test_a_built_model_is_written_with_what_was_added(tmp_path):
    built = sm.build("12../..../..../....", "mip")
    built.model.addConstraint(built.value("r4c4") == 2, "my_rule")
    built.model.setObjective(built.value("r1c3") + 7)
    assert "my_rule:" in export(built, tmp_path / "mine.lp")
    _, grid, objective = highs_alone(tmp_path / "mine.lp")
    assert (grid[-1], objective) == ("2", pytest.approx(10))


@pytest.mark.parametrize("name", ["objsense", "qsection", "csection", "qcmatrix"])
def test_a_variable_may_have_the_name_of_an_mps_section(tmp_path, name):
    built = sm.build(SMALL, "mip")
    built.model.setObjective(5 - built.model.add_variable(name, 0, 3, "Integer"))
    export(built, tmp_path / "model.mps")
    assert highs_alone(tmp_path / "model.mps") == ("kOptimal", sm.solve(SMALL).solution, 2)


def test_rows_are_named_after_their_rules():
    text = export("clueless", format="lp")
    assert all(f" {name}:" in text for name in ("row_1_digit_3", "region_A", "r6c6_has_one_value"))


@pytest.mark.parametrize("encoding", BACKENDS["cpsat"].encodings)
def test_cp_sat_alone_reads_its_text(tmp_path, encoding):
    export(IRREGULAR, tmp_path / "model.pbtxt", encoding=encoding)
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format((tmp_path / "model.pbtxt").read_text())
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    found = dict(
        zip((v.name for v in model.proto.variables), solver.response_proto.solution, strict=True)
    )
    for cell, digit in zip(IRREGULAR.grid.cells, IRREGULAR_SOLUTION, strict=True):
        assert found.get(str(cell)) == int(digit) or found[f"{cell}={digit}"] == 1


@pytest.mark.parametrize(
    ("encoding", "formula"),
    [
        ("integer", r"\operatorname{alldifferent}"),
        ("assignment", r"\sum_{c \in K} v_c = t_K"),
        ("big-m", "M (1 - b_"),
        ("extended", "s_{K,q}"),
    ],
)
def test_latex_states_the_encoding_and_keeps_text_as_text(encoding, formula):
    text = export(AWKWARD, format="tex", encoding=encoding)
    assert formula in text
    assert r"v_{\mathrm{r1c1}} + v_{\mathrm{r1c2}} = 3" in text
    assert r"\input" not in text and r"\bad" not in text and r"100\%" in text and text.isascii()


def test_latex_gives_equal_sums_their_one_total():
    slide = export("clueless", format="tex").partition(r"\newpage")[0]
    assert r"\sum_{c \in R} v_c = u_{1} " in slide and "u_R" not in slide


def test_latex_writes_weights_as_plain_decimals():
    costs = {"r1c1": [0.00001, 999999999.0625, 0.5, 20]}
    text = export(sm.Puzzle(size=4, objective={"costs": costs}), format="tex")
    weights = re.findall(r"(\S+)\\,x_", text.partition("Objective")[2])
    assert weights == ["0.00001", "999999999.0625", "0.5", "20"]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no LaTeX")
def test_latex_compiles(tmp_path):
    for puzzle, encoding in ((AWKWARD, "big-m"), (MAXIMUM, "boolean"), ("either-or", "extended")):
        export(puzzle, tmp_path / "model.tex", encoding=encoding)
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "model.tex"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("model.txt", {}, "end it in .cnf or .lp"),
        ("model.lp", {"backend": "cpsat"}, "use .pbtxt"),
        ("model.pbtxt", {"encoding": "big-m"}, "use .lp or .mps"),
        ("model.lp", {"encoding": "bigm"}, "did you mean 'big-m'"),
        ("model.lp", {"format": "mp"}, "did you mean 'mps'"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, options, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(sm.InputError, match=message):
        export(SMALL, tmp_path / name, **options)
    assert (tmp_path / name).read_text() == "old"
