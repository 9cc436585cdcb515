"""Names for a model's variables and rows."""

import re
from collections import Counter

_LONGEST = 90
# An LP or MPS reader takes these for a number, the start of a section, or the right-hand side.
_MISREAD = re.compile(
    r"\d|inf|nan|e\d|(e|s_t|st|subject|such|free|end|sos\d?|(min|max)(imi[sz]e|imum)?|"
    r"bounds?|bin(ary|aries)?|gen(erals?)?|int(egers?)?|semis?|obj(sense)?|rhs(_v)?|name|ranges?|"
    r"[qc]section|qcmatrix)?$",
    re.IGNORECASE,
)


class Names:
    """Turns words into names that are unique, and that every file format can hold.

    >>> name = Names()
    >>> name("cage r1c1"), name("cage r1c1"), name("3 in a row!")
    ('cage_r1c1', 'cage_r1c1__2', 'the_3_in_a_row')
    """

    def __init__(self) -> None:
        self._uses = Counter[str]()

    def __call__(self, words: str) -> str:
        name = re.sub(r"[^A-Za-z0-9]+", "_", words.replace("=-", "=minus"))[:_LONGEST].strip("_")
        if _MISREAD.match(name):
            name = f"the_{name or 'rule'}"
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}__{self._uses[name]}"
