"""Turns the engine's plain Python into one C file: `python build_engine.py OUTPUT.c`.

The files become one Cython module, so that the C compiler can inline across them, and so that no
compiled file ever hides a source file of the same name. Their annotations become C types, in
Cython's pure Python syntax, so nothing is declared twice. Compiled code differs in these ways:

- An `int` has 64 bits, and `//` and `%` round toward zero. Annotate every mask as a `Word`.
- A class has only the fields that it annotates, and calls its base's `__init__` by name.
- Top-level names are shared by all the files, so each must be unique.
"""

import ast
import runpy
import sys
from pathlib import Path

from Cython.Compiler import Main, Options

ENGINE = Path(__file__).parent / "sudoku_models" / "engine"
NUMBERS = {"int": "Int", "Word": "Word", "bool": "cython.bint", "float": "cython.double"}
POINTERS = {"Ints", "Words", "Floats", "Objects"}
DIRECTIVES = {
    "auto_pickle": False,
    "binding": False,
    "cdivision": True,
    "infer_types": True,
    "language_level": 3,
}


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class Declarer(ast.NodeTransformer):
    """Adds Cython's declarations to the engine's code."""

    def __init__(self, module: ast.Module) -> None:
        classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
        self.bases = {ast.unparse(base) for each in classes for base in each.bases}
        self.classes = {each.name for each in classes} | self.bases
        self.item_types: dict[str, str] = {}  # of the fields that are `Objects`
        self.is_overridable = False
        self.loops = 0

    def c_type(self, annotation: ast.expr | None) -> str:
        name = ast.unparse(annotation).partition("[")[0] if annotation else "object"
        is_known = name in {*POINTERS, *self.classes, "list", "dict"}
        is_union = isinstance(annotation, ast.BinOp)
        if is_union and ast.unparse(annotation.left) in self.classes:
            return ast.unparse(annotation)
        return NUMBERS.get(name) or (name if is_known and not is_union else "object")

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.level == 1 or node.module == "__future__" else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.is_overridable = node.name in self.bases
        decorators = ["no_gc", "cclass"] if self.is_overridable else ["no_gc", "final", "cclass"]
        node.decorator_list = [expression(f"cython.{each}") for each in decorators]
        node.body = [
            self.field(each) if isinstance(each, ast.AnnAssign) else self.visit(each)
            for each in node.body
        ]
        self.is_overridable = False
        return node

    def field(self, node: ast.AnnAssign) -> ast.AST:
        kind = self.c_type(node.annotation).removesuffix(" | None")
        if kind == "Objects":
            self.item_types[node.target.id] = node.annotation.slice.id
        visibility = "private" if kind in POINTERS else "readonly"
        return ast.parse(f"{ast.unparse(node.target)} = cython.declare({kind}, {visibility=})")

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        arguments = [each for each in node.args.args if each.annotation]
        for each in arguments:
            each.annotation = expression(self.c_type(each.annotation))
        result = self.c_type(node.returns)
        is_procedure = ast.unparse(node.returns) == "None"
        has_closure = any(isinstance(n, ast.Lambda | ast.GeneratorExp) for n in ast.walk(node))
        node.returns = None
        if node.name == "__init__" or node.decorator_list or has_closure:
            return node
        has_pointer = not POINTERS.isdisjoint(ast.unparse(each.annotation) for each in arguments)
        is_internal = has_pointer or node.name.startswith("_") or self.is_overridable
        is_internal = is_internal or "store" in [each.arg for each in arguments]
        node.decorator_list = [expression("cython.cfunc" if is_internal else "cython.ccall")]
        if is_procedure or result in NUMBERS.values():
            # A result of -1 is the cheapest way to pass an exception on.
            check = not is_procedure and result != "cython.bint"
            node.decorator_list.append(expression(f"cython.exceptval(-1, {check=})"))
        for each in ast.walk(node):
            if isinstance(each, ast.Return) and is_procedure:
                each.value = ast.Constant(0)
        node.returns = expression("cython.int" if is_procedure else result)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        kind = self.c_type(node.annotation)
        if isinstance(node.target, ast.Attribute):
            return ast.Assign([node.target], node.value, lineno=0)
        if not node.col_offset and kind == "Word":  # a constant
            return ast.parse(f"{node.target.id} = cython.declare(Word, {ast.unparse(node.value)})")
        node.annotation = expression(kind)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        kind = isinstance(node.value, ast.Attribute) and self.item_types.get(node.value.attr)
        return expression(f"cython.cast({kind}, {ast.unparse(node)})") if kind else node

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.stmt]:
        """`for rank in ranks(word)` becomes a loop that clears the word's lowest bit each time."""
        self.generic_visit(node)
        if not (isinstance(node.iter, ast.Call) and ast.unparse(node.iter.func) == "ranks"):
            return node
        self.loops += 1
        rest, rank = f"_rest{self.loops}", ast.unparse(node.target)
        start, loop = ast.parse(
            f"{rest}: Word = {ast.unparse(node.iter.args[0])}\n"
            f"while {rest}: {rank} = lowest({rest}); {rest} &= {rest} - 1"
        ).body
        loop.body += node.body
        return [start, loop]


def cython_source() -> str:
    build = runpy.run_path(str(ENGINE / "build.py"))
    words, *files = [(ENGINE / name).read_text(encoding="utf-8") for name in build["SOURCES"]]
    module = ast.parse("\n".join(files))
    code = ast.unparse(Declarer(module).visit(module))
    return f"cimport cython\n{words}\nFINGERPRINT = {build['fingerprint']()}\n{code}\n"


def main(output: Path) -> int:
    source = output.with_suffix(".pyx")
    source.write_text(cython_source(), encoding="utf-8")
    Options.docstrings = False
    options = Options.CompilationOptions(output_file=str(output), compiler_directives=DIRECTIVES)
    return Main.compile(str(source), options, "sudoku_models.engine._compiled").num_errors


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
