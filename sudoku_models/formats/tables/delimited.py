"""Text with a mark between its fields."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...core.errors import InputError


def delimiter_of(lines: Iterable[str]) -> str:
    """The mark that most of some lines have. Commas come last, as words and numbers hold them."""
    bare = (re.sub(r'"[^"]*"', "", line) for line in lines)
    parted = [line for line in bare if re.search("[\t;|,]", line)]
    return next((mark for mark in "\t;|" if 2 * sum(mark in x for x in parted) > len(parted)), ",")


def csv_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's fields, after the number of the line on which it ends."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for fields in reader:
            yield reader.line_num, [field.strip() for field in fields]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}; is a quote left open?") from None


def csv_lines(rows: Iterable[Iterable[object]], delimiter: str = ",") -> list[str]:
    """Rows as a spreadsheet would save them."""
    text = io.StringIO()
    shown = ([f"{x:.15g}" if isinstance(x, float) else x for x in row] for row in rows)
    csv.writer(text, delimiter=delimiter).writerows(shown)
    return text.getvalue().splitlines()
