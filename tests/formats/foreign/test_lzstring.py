import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_models.core.errors import InputError
from sudoku_models.formats.foreign import lzstring


@given(st.text() | st.text("ab😀é", max_size=300))
def test_any_text_comes_back(text):
    assert lzstring.decompress(lzstring.compress(text)) == text


def test_a_text_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        lzstring.decompress(lzstring.compress("some text to pack")[:-8])


def test_output_is_capped(monkeypatch):
    packed = lzstring.compress("a" * 5000)
    monkeypatch.setattr(lzstring, "MAX_DOCUMENT_BYTES", 4999)
    with pytest.raises(InputError, match="past the limit"):
        lzstring.decompress(packed)


def test_real_payloads_are_packed_exactly_as_the_original_packs_them(corpus):
    for line in (corpus / "variants" / "fpuzzles.jsonl").read_text().splitlines()[::4]:
        packed = json.loads(line)["input"]
        assert lzstring.compress(lzstring.decompress(packed)) == packed
