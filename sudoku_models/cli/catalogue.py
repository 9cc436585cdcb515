"""The commands variants and schema."""

import json
from typing import Annotated

from typer import Argument

from .. import formats
from ..core.errors import unknown_name
from ..formats.shipped import variant_path
from . import options as o
from .app import command
from .output import say


@command()
def variants(
    name: Annotated[str | None, Argument(help="Print this variant's spec, to start from.")] = None,
    as_json: o.Json = False,
) -> None:
    """List the shipped variants, or print the spec of one."""
    names = formats.variant_names()
    if name is not None and name not in names:
        raise unknown_name("variant", name, names)
    width = max(map(len, names))
    for each in names if name is None else [name]:
        puzzle = formats.load(each)
        size = f"{puzzle.grid.rows}×{puzzle.grid.columns}"
        if as_json:
            keys = {"name": each, "title": puzzle.name, "description": puzzle.description}
            shape = {"size": [puzzle.grid.rows, puzzle.grid.columns]}
            say(json.dumps(keys | shape | {"spec": formats.dump(puzzle)}))
        elif name is None:
            say(f"{each:{width}}  {size:5}  {puzzle.description}")
        elif path := variant_path(each):
            # The file has the labels, ranges and comments that a dump would spell out or lose.
            say(path.read_text("utf-8").rstrip())


@command()
def schema() -> None:
    """Print the JSON Schema of a spec, for editors."""
    say(json.dumps(formats.schema(), indent=2))
