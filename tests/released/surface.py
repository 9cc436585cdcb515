"""Describing the public surface. Run under a release, this prints what `surface.json` pins."""

import contextlib
import inspect
import io
import json
import typing
from importlib import import_module

import typer

import sudoku_models as sm
from sudoku_models import cli

MODULES = ("", "rules", "lab", "setting", "render", "course")
MARKS = ("Outline", "Area", "Line", "Shape", "Label", "Caption")
BUILT_BY_USERS = ("AllDifferent", "Automaton", "Is", "Linear", "Table", "Unknown", "Grid", "State")
"""Reports are only read, so their constructors are not pinned."""
INTERNAL = {
    *("renderer", "tagged", "scope", "unrolled", "lowered", "named_cells", "shifted"),
    *("apply", "dead_end", "domains", "ranks", "run_singles"),
}
"""Attributes that the package's own modules share, and that no document has offered."""

DRAFT = "1.../..../..../...."
PROPER = "1.../..2./.3../...4"
CLASH = "11../..../..../...."
RUNS = {
    "solve": ["solve", PROPER],
    "solve, several": ["solve", DRAFT, "--backend", "cpsat"],
    "solve, none": ["solve", CLASH],
    "solve, bad": ["solve", "12345"],
    "count": ["count", DRAFT],
    "check": ["check", PROPER, "1243342143122143"],
    "why": ["why", CLASH],
    "explain": ["explain", PROPER],
    "hint": ["hint", PROPER],
    "grade": ["grade", PROPER],
    "generate": ["generate", "classic", "--size", "4", "--seed", "1"],
    "candidates": ["candidates", DRAFT],
    "review": ["review", DRAFT],
    "layout": ["layout", PROPER],
    "compare": ["compare", PROPER, "--encoding", "boolean"],
    "relax": ["relax", PROPER],
    "variants": ["variants", "classic"],
}


def look_up(path):
    thing = sm
    for name in path.split("."):
        thing = getattr(thing, name)
    return thing


def parameters(function):
    """As in a `def`, with `=` after those that are optional, and typed `**keys` spelled out."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.VAR_POSITIONAL:
            written.append("*args")
            continue
        if each.kind >= each.KEYWORD_ONLY and not {"*", "*args"} & set(written):
            written.append("*")
        if each.kind is not each.VAR_KEYWORD:
            written.append(each.name if each.default is each.empty else f"{each.name}=")
        elif typing.get_origin(each.annotation) is typing.Unpack:
            written += [f"{key}=" for key in typing.get_args(each.annotation)[0].__annotations__]
        else:
            written.append("**keys")
    return written


def members(kind):
    """The public attributes that our own code gives to a class or to its instances."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("sudoku_models")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names - INTERNAL if not name.startswith(("_", "model_")))


def run(*arguments):
    """The exit status and the output of a command."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            cli.main([str(argument) for argument in arguments])
        except SystemExit as ending:
            return ending.code or 0, output.getvalue()
    raise AssertionError("a command ends with an exit status")


def flags():
    """Each command's options, and its arguments by place."""
    run("--help")  # registers every command
    commands = typer.main.get_command(cli.app).commands
    return {name: list(_flags(command.params)) for name, command in commands.items()}


def _flags(options):
    arguments = [each for each in options if each.param_type_name == "argument"]
    yield from (f"argument {place}" for place in range(1, len(arguments) + 1))
    for each in options:
        if each not in arguments:
            value = "" if each.is_flag else " VALUE"
            yield from (f"{flag}{value}" for flag in (*each.opts, *each.secondary_opts))


def json_keys(arguments):
    _, output = run(*arguments, "--json")
    return sorted(set(_keys(json.loads(output.splitlines()[0]))))


def _keys(value, above=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, above)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key.replace("_", "").isalpha() and key.islower():  # not a cell's or a rule's name
                yield f"{above}{key}"
                yield from _keys(item, f"{above}{key}.")


def _public_paths():
    for module in MODULES:
        for name in import_module(f"sudoku_models.{module}".rstrip(".")).__all__:
            yield f"{module}.{name}".lstrip(".")
    yield from (f"marks.{name}" for name in MARKS)


def _describe():
    names, calls, attributes = list(_public_paths()), {}, {}
    for path in names:
        thing = look_up(path)
        if inspect.isfunction(thing):
            calls[path] = parameters(thing)
        elif inspect.isclass(thing) and path.startswith("rules.") and issubclass(thing, sm.Rule):
            attributes[path] = [name for name in thing.model_fields if name not in members(sm.Rule)]
        elif inspect.isclass(thing):
            attributes[path] = members(thing)
            if path in BUILT_BY_USERS or path.startswith("marks."):
                calls[path] = parameters(thing)
            for name in members(thing):
                method = getattr(thing, name, None)
                if inspect.isfunction(method) and method.__module__.startswith("sudoku_models"):
                    calls[f"{path}.{name}"] = parameters(method)
    keys = {name: json_keys(arguments) for name, arguments in RUNS.items()}
    listed = {"exports": names, "spec keys": sm.schema()["properties"]}
    listed["variants"] = sm.variant_names()
    parts = {"names": listed, "calls": calls, "attributes": attributes, "flags": flags()}
    return {
        title: {name: ", ".join(words) for name, words in part.items()}
        for title, part in (parts | {"json keys": keys}).items()
    }


if __name__ == "__main__":
    print(json.dumps(_describe(), indent=1))
