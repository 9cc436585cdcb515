"""Reading pictures back, as a viewer would."""

from typing import NamedTuple
from xml.etree import ElementTree

from sudoku_models.render import svg

FOUR = "1.../..2./.3../...4"
MARKUP = """</title></svg><script>window.injected = 1</script><img src=x> & "q" 'r' $title"""


class Drawn(NamedTuple):
    tag: str
    keys: dict
    """Its attributes, with those that it inherits."""
    words: str


def drawn(thing):
    """Every shape in the SVG of a thing, which must be well formed."""

    def walk(element, inherited):
        keys = inherited | element.attrib
        if len(element):
            for child in element:
                yield from walk(child, keys)
        else:
            yield Drawn(element.tag.split("}")[1], keys, element.text or "")

    return list(walk(ElementTree.fromstring(svg(thing).encode()), {}))


def texts(thing):
    return [shape for shape in drawn(thing) if shape.tag == "text"]


def words(thing):
    return " ".join(shape.words for shape in texts(thing))


def large_digits(thing):
    """The texts that fill cells, in reading order."""
    large = [shape for shape in texts(thing) if float(shape.keys["font-size"]) >= 20]
    return sorted(large, key=lambda shape: (float(shape.keys["y"]), float(shape.keys["x"])))
