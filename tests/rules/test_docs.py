import json
import subprocess
import sys
from pathlib import Path

import jsonschema

import sudoku_models as sm
from sudoku_models.formats import variant_names
from tests.rules.cases import CASES

DOCS = Path(__file__).parents[2] / "docs"


def test_the_generated_pages_are_current(tmp_path):
    # In a process of its own, so that the rule types of other tests stay out of the schema.
    subprocess.run([sys.executable, DOCS / "generate.py", tmp_path], check=True)
    for name in ("rules.md", "spec.schema.json"):
        fresh, kept = ((folder / name).read_text(encoding="utf-8") for folder in (tmp_path, DOCS))
        assert fresh == kept, f"run python docs/generate.py to renew {name}"


def test_the_schema_passes_every_rule_type_and_catches_a_misspelt_key():
    schema = json.loads((DOCS / "spec.schema.json").read_text(encoding="utf-8"))
    validator = jsonschema.Draft202012Validator(schema)
    for puzzle in [*CASES, sm.load(variant_names()[0])]:
        validator.validate(puzzle.to_spec())
    assert not validator.is_valid({"rules": [{"type": "cage", "cells": "r1c1", "totl": 3}]})
