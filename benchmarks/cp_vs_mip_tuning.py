"""How the tuned parameters were chosen: a few candidates each, on puzzles that are not reported.

    python -m benchmarks.cp_vs_mip_tuning [SOLVER ...]

It prints each candidate's time as a share of the defaults'.
"""

import sys

import sudoku_models as sm
from benchmarks.cp_vs_mip import FAMILIES, RUN, TUNING, stored
from sudoku_models.lab import Comparison

NO_PRESOLVE = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}
NO_LP = {"linearization_level": 0}
FULL_LP = {"linearization_level": 2}
PURE_SAT = {
    "use_sat_inprocessing": False,
    "variable_activity_decay": 0.95,
    "also_bump_variables_in_conflict_reasons": True,
}
NO_JUMP = {"mip_heuristic_run_feasibility_jump": False}
NO_SUB_MIPS = {
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
}
NO_STRONG_BRANCHING = {"mip_pscost_minreliable": 0}
NO_RESTARTS = {"mip_allow_restart": False, "mip_detect_symmetry": False}
FEW_CUTS = {"mip_allow_cut_separation_at_nodes": False, "mip_pool_soft_limit": 1}
NO_HEURISTICS = NO_JUMP | NO_SUB_MIPS | {"mip_heuristic_effort": 0}
NO_CUTS = {"separating/maxrounds": 0, "separating/maxroundsroot": 0}
NO_PROBING = {"propagating/probing/maxprerounds": 0}
SCIP_WITHOUT_LP = {"lp/solvefreq": -1}

TO_SEARCH = {
    "cpsat": [NO_LP, NO_PRESOLVE, NO_PRESOLVE | NO_LP, NO_PRESOLVE | NO_LP | PURE_SAT],
    "highs": [
        NO_JUMP | {"presolve": "off"},
        NO_HEURISTICS | NO_STRONG_BRANCHING,
        NO_HEURISTICS | NO_STRONG_BRANCHING | NO_RESTARTS | FEW_CUTS,
    ],
    "scip": [NO_CUTS, SCIP_WITHOUT_LP, SCIP_WITHOUT_LP | NO_PROBING],
}
TO_OPTIMISE = {
    "cpsat": [FULL_LP, FULL_LP | NO_PRESOLVE],
    "highs": [
        NO_JUMP,
        NO_SUB_MIPS,
        NO_SUB_MIPS | NO_STRONG_BRANCHING,
        NO_RESTARTS,
        NO_RESTARTS | NO_SUB_MIPS,
    ],
    "scip": [NO_CUTS, NO_CUTS | NO_PROBING],
}
ENCODINGS = {
    "cpsat": ["boolean", "integer"],
    "highs": ["assignment", "extended"],
    "scip": ["assignment", "extended"],
}


def try_out(solver: str, candidates: list[dict], puzzles: dict[str, sm.Puzzle]) -> None:
    for encoding in ENCODINGS[solver]:
        runs: Comparison = sm.compare(
            puzzles, encodings=encoding, solvers=solver, parameters=["default", *candidates], **RUN
        )
        default, *others = runs.methods
        for method in others:
            print(f"{method}\n    {runs.versus(method, default)}", flush=True)


def main() -> None:
    with_costs = [family for family, (variant, _) in FAMILIES.items() if variant is None]
    without = [family for family in FAMILIES if family not in with_costs]
    for solver in sys.argv[1:] or ENCODINGS:
        print("To find the one grid:")
        try_out(solver, TO_SEARCH[solver], stored(TUNING[:3], without))
        print("To optimise:")
        try_out(solver, TO_OPTIMISE[solver], stored(TUNING, with_costs))


if __name__ == "__main__":
    main()
