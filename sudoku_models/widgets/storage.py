"""Work kept on the kernel's disk, so that it outlives the kernel, the page and the cell."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import localtime, strftime
from typing import Any
from uuid import uuid4

from IPython.paths import get_ipython_dir

from ..core.errors import InputError
from ..core.files import write_whole
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from .draft import PuzzleDraft


class Storage:
    """The drafts that began as one puzzle, in notebooks of one folder.

    Each widget writes a file of its own, so that none overwrites another's work.
    """

    def __init__(self, start: Puzzle) -> None:
        self._start = start
        key = sha256(json.dumps([str(Path.cwd()), self._keys(start)]).encode()).hexdigest()
        self._folder = Path(get_ipython_dir(), "sudoku-models", key[:16])
        self._name = uuid4().hex
        self.offers = self._offers()
        """The earlier drafts, newest first, each with its name and a few words on it."""

    def keep(self, draft: PuzzleDraft, mode: str) -> None:
        file = self._folder / self._name
        if draft == PuzzleDraft(self._start):
            file.unlink(missing_ok=True)
            return
        work = {"summary": draft.summary, "mode": mode, "painted": draft.painted_map}
        self._folder.mkdir(parents=True, exist_ok=True)
        write_whole(file, json.dumps(work | {"puzzle": self._keys(draft.puzzle)}))

    def take(self, name: str) -> tuple[PuzzleDraft, str]:
        """An offered draft and its mode. Its file stays, as does what this widget has kept."""
        if name not in dict(self.offers) or not (self._folder / name).exists():
            raise InputError("another widget has undone that work; run this cell again")
        work = json.loads((self._folder / name).read_bytes())
        keys = work["puzzle"]
        keys["rules"] = [self._start.rules[r] if isinstance(r, int) else r for r in keys["rules"]]
        draft = PuzzleDraft(Puzzle(**keys)).with_map(work["painted"])
        self._name, self.offers = uuid4().hex, []
        return draft, work["mode"]

    def _offers(self) -> list[tuple[str, str]]:
        offers = {}
        for file in self._folder.glob("*"):
            with suppress(OSError, ValueError):  # another widget may be removing or writing it
                written, work = file.stat().st_mtime, file.read_bytes()
                when = strftime("%d %b, %H:%M", localtime(written))
                offers[work] = written, file.name, f"{when}: {json.loads(work)['summary']}"
        return [offer[1:] for offer in sorted(offers.values(), reverse=True)]

    def _keys(self, puzzle: Puzzle) -> dict[str, Any]:
        """Its spec, but that a rule of the start with no `type` is given by its place there."""
        rules = [self._rule_keys(rule) for rule in puzzle.rules]
        typed = [r for r, keys in zip(puzzle.rules, rules, strict=True) if isinstance(keys, dict)]
        return puzzle.replace(rules=typed).to_spec() | {"rules": rules}

    def _rule_keys(self, rule: Rule) -> dict[str, Any] | int:
        try:
            return rule.to_spec()
        except InputError:
            if rule not in self._start.rules:
                raise
            return self._start.rules.index(rule)
