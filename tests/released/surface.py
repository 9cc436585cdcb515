"""Reading the public surface, in the form in which `surface.json` pins it."""

import contextlib
import inspect
import io
import json
import typing

import typer

import sudoku_models as sm
from sudoku_models import cli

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
    return sorted(name for name in names if not name.startswith(("_", "model_")))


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
