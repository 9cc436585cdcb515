"""For each exercise, slips that students make, and words that the feedback must have.

A slip is an edit of the published solution: the text to find, and what replaces it. With `ALL` as
the text to find, it is a whole answer.
"""

ALL = None
LOOSE, TIGHT = "Your model allows", "Your model forbids"

OPERATORS = "Python's own abs"
GAP_BY = "def add_gap(model, x, a, b, gap):\n    model.add({})"

HALF_A_SWITCH = """
def add_black_dot(prob, x, digits, a, b):
    u, v = (pulp.lpSum(d * x[*cell, d] for d in digits) for cell in (a, b))
    y = prob.add_variable("y", 0, 1)
    prob += u - 2 * v <= 20 * y
    prob += u - 2 * v >= -20 * y
    prob += v - 2 * u <= 20 * (1 - y)
    prob += v - 2 * u >= -20 * (1 - y)
"""
A_BOUNDED_SUM = """
def add_equal_sums(prob, x, digits, regions):
    total = prob.add_variable("T", {low}, {high}, "Integer")
    for region in regions:
        prob += pulp.lpSum(d * x[r, c, d] for r, c in region for d in digits) == total
"""
CLIQUES_AS_HOUSES = """
def add_colouring(prob, x, graph, colours):
    for node in graph:
        prob += pulp.lpSum(x[node, k] for k in colours) == 1
    for clique in nx.find_cliques(graph):
        for k in colours:
            if len(clique) == len(colours):
                prob += pulp.lpSum(x[node, k] for node in clique) == 1
"""
ONE_SOLVE = """
def true_candidates(model, x, cell, digits):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(model)
    return {solver.value(x[cell])}
"""
THE_OPTIMUM_AS_A_CUT = """
def add_cuts(prob, v, line):
    prob += cost(v) >= 167
"""
ANY_OVERTIME = """
def overtime(prob, x, nurses, days):
    flags = []
    for number, day in enumerate(days):
        for nurse in nurses:
            flags.append(prob.add_variable(f"over_{number}_{nurse}", cat="Binary"))
            prob += pulp.lpSum(x[post, nurse] for post in day) <= 1 + len(day) * flags[-1]
    return pulp.lpSum(flags)
"""
A_STRICTER_RULE = """
class Rising(sm.Rule, type="rising"):
    cells: sm.Cells

    def holds(self, digits):
        return digits.at(self.cells)[0] <= digits.at(self.cells)[1] + 1

    def constraints(self, grid):
        yield sm.Linear([(1, self.cells[0]), (-1, self.cells[1])], high=-1)

my_puzzle = sm.Puzzle(size=4, givens="..34/3412/..43/4321", rules=[Rising(cells="r1c1 r1c2")])
"""
DEPTH_FIRST = """
def best_first(relax, root, fixed={}, best=math.inf):
    bound, point = relax(fixed)
    if bound >= best or not fractions(point):
        return min(bound, best)
    for value in (1, 0):
        best = best_first(relax, root.branch(), fixed | {fractions(point)[0]: value}, best)
    return best
"""
EAGER_PRUNING = """
def best_first(relax, root):
    waiting, best = [(*relax({}), {}, root)], math.inf
    while waiting:
        waiting.sort(key=lambda each: -each[0])
        bound, point, fixed, node = waiting.pop()
        if point is None or math.ceil(bound) + 1 >= best:
            break
        if not fractions(point):
            return bound
        for value in (0, 1):
            child = fixed | {fractions(point)[-1]: value}
            waiting.append((*relax(child), child, node.branch()))
            if waiting[-1][1] and not fractions(waiting[-1][1]):
                best = min(best, waiting[-1][0])
    return best
"""
HALVING = """
def backtrack(candidates, node, propagate):
    left = propagate(candidates)
    cell = next((cell for cell in left or () if len(left[cell]) > 1), None)
    if cell is None:
        node.outcome = "solved" if left else "failed"
        return [left] if left else []
    options = sorted(left[cell])
    halves = (left | {cell: set(options[turn::2])} for turn in (0, 1))
    return [each for half in halves for each in backtrack(half, node.branch(), propagate)]
"""
TWO_ROUNDS = """
def with_locked(candidates):
    for _ in range(2):
        if (left := all_singles(candidates)) is None:
            return None
        candidates = dict(left)
        for a, b in ((a, b) for a in houses for b in houses if 1 < len(a & b) < 9):
            for cell in b - a:
                candidates[cell] = candidates[cell] & {d for c in a - b for d in left[c]}
        if not all(candidates.values()):
            return None
    return all_singles(candidates)
"""

SLIPS = {
    "1.1": [
        ("x[i, n + 1 - i]", "x[i, i]", LOOSE),
        ("x[i, n + 1 - i] for i in range(1, n + 1)", "x[i, n + 1 - i] for i in range(1, n)", LOOSE),
        ("x[i, i] for i in range(1, n + 1)", "x[i, i] for i in range(1, 5)", LOOSE),
        ("n + 1 - i", "n - i", "In add_diagonals, line 3: model.add_all_different(x[i, n - i]"),
    ],
    "1.2": [
        ("n = height * width", "n, height, width = height * width, width, height", TIGHT),
        ("range(1, n + 1, height)", "[1]", LOOSE),
        ("range(1, n + 1, height)", "[1, 1 + height]", LOOSE),
    ],
    "1.3": [
        ("] < x[", "] and x[", OPERATORS),
        ("] < x[", "] <= x[", LOOSE),
        ("] < x[", "] + 1 == x[", TIGHT),
        ("pairwise(cells)", "pairwise(sorted(cells))", TIGHT),
        ("pairwise(cells)", "pairwise(cells[:4])", LOOSE),
    ],
    "1.4": [
        (ALL, GAP_BY.format("abs(x[a] - x[b]) >= gap"), OPERATORS),
        (ALL, GAP_BY.format("x[a] - x[b] >= gap or x[b] - x[a] >= gap"), OPERATORS),
        (ALL, GAP_BY.format("max(x[a] - x[b], x[b] - x[a]) >= gap"), "In add_gap, line 2"),
        (ALL, GAP_BY.format("(x[a] - x[b] if x[a] > x[b] else x[b] - x[a]) >= gap"), OPERATORS),
        (".only_enforce_if(~a_is_larger)", "", TIGHT),
        (">= gap", "== gap", TIGHT),
        (">= gap", ">= min(gap, 3)", LOOSE),
        ("    a_is_larger =", "    model.add(x[a] - x[b] <= 3)\n    a_is_larger =", TIGHT),
    ],
    "2.1": [
        ("== total", "<= total", LOOSE),
        ("d * x", "x", TIGHT),
        ("d in digits", "d in range(1, 5)", TIGHT),
    ],
    "2.2": [
        ("<= 1", "== 1", TIGHT),
        ("d in digits", "d in range(1, 5)", LOOSE),
        ("in cells", "in cells[1:]", LOOSE),
    ],
    "2.3": [
        (" or d == 2 * e", "", TIGHT),
        ("        prob +=", "        if partners: prob +=", LOOSE),
        ("for d in digits", "for d in range(1, 5)", LOOSE),
        (ALL, HALF_A_SWITCH, LOOSE),
        (ALL, HALF_A_SWITCH.replace("0, 1)", 'cat="Binary")'), "new variable"),
    ],
    "2.4": [
        ("count = 0", "count = 1", "You count"),
        ("forbid(prob, x, grid)", "pass", "still going"),
        ("return count", "return max(count, 1)", "it has 0"),
        ("while (grid", "while count < 10 and (grid", "You count 10"),
    ],
    "3.1": [
        (" and len(candidates[places[0]]) > 1", "", "still open"),
        ("in digits", "in range(1, 9)", "you miss"),
        ("len(places) == 1", "len(places) in (1, 2)", "you list"),
        ("found.add(", "candidates[places[0]] = {digit}; found.add(", "changed"),
    ],
    "3.2": [
        ("in b - a", "in b", "you list"),
        ("places <= b", "len(places) > 1 and places <= b", "you miss"),
        (" if digit in candidates[cell]}\n    return", "}\n    return", "you list"),
        ("places <= b", "len(a & b) == 3 and places <= b", "you miss"),
    ],
    "3.3": [
        ("is None", "is None and d < 5", "you miss"),
        ("in candidates[cell]", "in digits", "you list"),
        ("is None", "is not None", "you list"),
    ],
    "3.4": [
        ("model.clone()", "model", "changed the model"),
        (ALL, ONE_SOLVE, "In r1c1"),
        ("in digits", "in range(1, 5)", "you miss"),
        ("return possible", "return possible or set(digits)", "you list"),
    ],
    "4.1": [
        (
            "abs(a[0] - b[0]) + abs(a[1] - b[1])",
            "max(abs(a[0] - b[0]), abs(a[1] - b[1]))",
            "corner",
        ),
        ("touching.add_nodes_from(cells)", "touching.add_node(cells[0])", "it gave True"),
        ("nx.is_connected(touching)", "touching.size() >= len(cells) - 1", "it gave True"),
        ("nx.is_connected(touching)", "nx.is_tree(touching)", "it gave False"),
    ],
    "4.2": [
        ("== 1", "<= 1", "holds no digit"),
        ("x[v, k] <= 1", "x[v, k] == 1", TIGHT),
        ("for k in colours:", "for k in colours[:4]:", LOOSE),
        (ALL, CLIQUES_AS_HOUSES, LOOSE),
    ],
    "4.3": [
        ("enumerate(region", "enumerate(sorted(region)", TIGHT),
        ("region, 1", "region", TIGHT),
        ("region, 1", "region[:4], 1", LOOSE),
    ],
    "4.4": [
        ("CAAAA BADDD BEEDD BEEEC BBCCC", "AAAAA BBBBB CCCCC DDDDD EEEEE", "can be filled"),
        ("CAAAA", "AAAAA", "five cells"),
        ("CAAAA BADDD BEEDD BEEEC BBCCC", "AAAB CABB CDDB CCDD", "five words"),
    ],
    "5.1": [
        ("reachable and ", "", "a region of"),
        ("in sizes)", "in sizes[:1])", "a region of"),
        ("in sizes)", "in [max(sizes)])", "the most"),
        ("<= total <=", "< total <", "very least"),
        (" and not remainder", "", "whole number"),
    ],
    "5.2": [
        ("other in kept", "other in labels", "not minimal"),
        ("label in labels", "label in labels[:-1]", "not minimal"),
        ("label in labels", "label in labels * 2", "calls"),
    ],
    "5.3": [
        ("other == first", "other == 5", TIGHT),
        ("in others", "in others[:2]", LOOSE),
        (ALL, A_BOUNDED_SUM.format(low=0, high="2 * max(digits)"), TIGHT),
        (ALL, A_BOUNDED_SUM.format(low=0, high="sum(digits) - 1"), TIGHT),
        (ALL, A_BOUNDED_SUM.format(low=2, high=100), TIGHT),
    ],
    "5.4": [
        ("print(second_conflict)", "second_conflict.pop()", "can all hold"),
        ("print(second_conflict)", "second_conflict += ['distinct C', 'distinct L']", "still a"),
        (ALL, "second_conflict = ['sum A', 'distinct A']", "leaves out"),
    ],
    "6.1": [
        ("return n", "return n - 1", "too small"),
        ("return n", "return 100", "smaller one"),
        ("return n", "return min(n, 9)", "too small"),
    ],
    "6.2": [
        ("range(2, len(line))", "range(2, 2)", "add up to only 2"),
        ("// 2", "// 2 + 1", TIGHT),
        ("combinations(line, k)", "zip(*(line[i:] for i in range(k)))", "add up to only"),
        ("range(2, len(line))", "[2]", "line of 5"),
        (ALL, THE_OPTIMUM_AS_A_CUT, "that line's cells alone"),
    ],
    "6.3": [
        (
            "b_at_most_k <= a_below_k",
            "pulp.lpSum(d * (x[*b, d] - x[*a, d]) for d in digits) >= 1",
            "its relaxation",
        ),
        ("if d < k", "if d <= k", LOOSE),
        ("if d <= k", "if d == k", "its relaxation"),
        ("if d <= k", "if k - 3 <= d <= k", "with 6 digits"),
    ],
    "7.1": [
        ("num_workers = 1", "num_workers = 0", "one worker"),
        ("= seed\n", "= 0\n", "The seed"),
        ("max_time_in_seconds", "max_deterministic_time", "time limit"),
        ("= seconds", "= int(seconds)", "time limit"),
    ],
    "7.2": [
        ("2 * limit", "limit", "twice the limit"),
        ("seconds is None", "not seconds", "time of 0"),
        ("seconds is None", "seconds is None or seconds >= limit", "only None"),
        (" / len(times)", "", "the mean"),
    ],
    "7.3": [
        ("own <= tau", "own < tau", "best"),
        ("len(times[method])", "len([t for t in times[method] if t])", "all five"),
        ("in times.values()", "in [times[method], *list(times.values())[:2]]", "any number"),
    ],
    "7.4": [
        ("[0, 1, 2]", "0", "One seed"),
        ('"integer"', '["integer", "boolean"]', "no other"),
        ("killers,", 'killers["killer 0"],', "three different"),
        ("seeds=", "symmetry=[False, True], seeds=", "symmetry varies"),
        ("time_limit=10", "time_limit=0", "finished no run"),
    ],
    "8.1": [
        ("post in day", "post in day[:1]", LOOSE),
        ("in away", "in dict(away).items()", LOOSE),
        ("== 0", "<= 1", LOOSE),
    ],
    "8.2": [
        (", lowBound=0", "", "idle day"),
        ("lowBound=0", 'cat="Binary"', "however much"),
        ("lowBound=0", "lowBound=0, upBound=3", "however much"),
        (ALL, ANY_OVERTIME, "but you count"),
    ],
    "8.3": [
        ("math.ceil(bound - 1e-6)", "bound", "No roster costs"),
        ("math.ceil(bound - 1e-6)", "(int(bound) + 1)", "as low as"),
        ("math.ceil(bound - 1e-6)", "int(bound + 0.9999)", "whatever its sign"),
    ],
    "8.4": [
        ("minimize(worst)", "minimize(max(x.values()))", OPERATORS),
        ("minimize(worst)", "minimize(sum(cost[key] * x[key] for key in x))", "each nurse"),
        ("in nurses", "in nurses[1:]", "each nurse"),
        ("in nurses", "in nurses[:-1]", "each nurse"),
        ("in nurses", "in nurses[:4]", "each nurse"),
        ("sum(cost.values())", "100", "bounds"),
    ],
    "9.1": [
        ("< 0", "<= 0", "Equal neighbours"),
        ("all(", "any(", "every three"),
        ("return all(", "return digits[0] < digits[1] and all(", "up or down"),
    ],
    "9.2": [
        ("len(self.cells) - 2", "1", LOOSE),
        ("[grid.digits]", "[range(1, 5)]", TIGHT),
        ("a < b > c or a > b < c", "a < b > c", TIGHT),
    ],
    "9.3": [
        ("min(digits) + 1", "min(digits)", TIGHT),
        ("max(digits) - min(digits) + 1", "4", TIGHT),
        (', cat="Binary"', ", 0, 1", LOOSE),
    ],
    "9.4": [
        ("seed=0)", "seed=0).with_givens({})", "exactly one"),
        (
            "seed=0)",
            "seed=0)\nmy_puzzle = my_puzzle.with_givens(sm.solve(my_puzzle).digits)",
            "without",
        ),
        (ALL, 'my_puzzle = sm.load("thermometer")', "wrote yourself"),
        (ALL, A_STRICTER_RULE, "second solution"),
    ],
    "10.1": [
        ("return found + back", "return found or back", "different solutions"),
        ("left[cell] - {digit}", "{max(left[cell])}", "different solutions"),
        ("left[cell] - {digit}", "left[cell]", "fewer candidates"),
        ('node.outcome = "failed"', "pass", "each other leaf"),
        ("cell in left if", "cell in cells if", "In backtrack, line 6"),
        ("    digit = min(", '    node.outcome = "solved"\n    digit = min(', "Only a leaf"),
        (ALL, HALVING, "Branch on one digit"),
    ],
    "10.2": [
        ("return with_locked(left | narrowed)", "return all_singles(left | narrowed)", "you miss"),
        (
            "permutations(houses, 2)",
            "[(a, b) for a in houses[18:] for b in houses[:18]]",
            "you miss",
        ),
        ("all_singles(candidates)", "naked_singles(candidates)", "you miss"),
        (ALL, TWO_ROUNDS, "you miss"),
    ],
    "10.3": [
        ("in houses", "in []", "options, but"),
        ("in houses", "in houses[: len(houses) * 2 // 3]", "options, but"),
        ("len(choice) > 1", "choice", "open cell"),
        ("range(1, len(house) + 1)", "digits", "options, but"),
        ("for cell, options in candidates.items()", "for cell, options in []", "options, but"),
    ],
    "10.4": [
        ("run <= cutoff", "run < cutoff", "exactly the cutoff"),
        ("/ done if", "/ len(runs) if", "takes two"),
        ("min(run, cutoff)", "cutoff", "the mean"),
    ],
    "11.1": [
        ('"solved"', '"best"', "unknown outcome 'best'"),
        ('[(1, "="), (0, "≠")]', '[(1, "=")]', "both children"),
        ("(bound, next(order),", "(-len(fixed), next(order),", "least cost"),
        ("fixed | {key: value}", "{key: value}", "on and on"),
        ("return math.inf", "return None", "least cost is inf"),
        (ALL, DEPTH_FIRST, "Best first never does"),
        (ALL, EAGER_PRUNING, "least cost"),
    ],
    "11.2": [
        ("[:-1]]", "]", "Do not repeat"),
        ("paths[node, 1][:-1]", "sorted(paths[node, 1][:-1])", "in order"),
        ("lengths.get((node, 1), 1) < 1 - 1e-6", "lengths.get((node, 1), 9) <= 1", "obeys"),
        ("1 - 1e-6", "1e-6", "you miss"),
        ("for node in graph:", "for node in list(graph)[:1]:", "you miss"),
    ],
    "11.3": [
        ("min(0, each)", "0", "both binaries are 1"),
        ("min(0, each)", "each", "both binaries stay 0"),
        ("reduced[key] -= price", "reduced[key] = cost[key] - price", "several rows"),
    ],
    "11.4": [
        ("incumbent - 1 + 1e-6", "incumbent", "less 1"),
        ("> incumbent - 1 + 1e-6", ">= incumbent - 1", "less 1"),
        ("bound + reduced[key]", "math.ceil(bound) + reduced[key]", "less 1"),
    ],
    "12.1": [
        ("< 2", "!= 2", "not connected"),
        ("boundary(board, pieces[0])", "boundary(board, [min(pieces[0])]) - shaded", "goes round"),
        ("boundary(board, pieces[0])", "boundary(board, pieces[0]) | pieces[1]", "shaded cell"),
        ("< 2", "== 1", "IndexError"),
    ],
    "12.2": [
        ("(len(board) - 1) * y[c]", "len(board) - 1", LOOSE),
        ("len(board) - 1", "len(board) - 2", TIGHT),
        ("== y[c]", "== 1", TIGHT),
        (", lowBound=0", "", LOOSE),
    ],
    "12.3": [
        ("in houses:", "in houses[: 3 * len(houses[0])]:", "For the digit"),
        ("== int(given", ">= int(given", "For the digit"),
        ("== int(given", "<= int(given", "For the digit"),
        ("price[c] * take", "abs(price[c]) * take", "and another"),
        ("price[c] * take", "round(price[c]) * take", "and another"),
    ],
}
