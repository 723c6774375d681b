"""Bytes as lines of text."""

import codecs
import locale
import re
from collections.abc import Iterator

import numpy as np

from knn_gui.messages import KnnError, Progress, _, unwatched

LINE_END = re.compile(rb"\r\n?|\n")

_LONGEST_LINE = 1_000_000
_MOST_LINE_BYTES = 4 * _LONGEST_LINE
_LINE = re.compile(rb"(?=.)[^\r\n]{0,%d}(?:\r\n?|\n)?" % _MOST_LINE_BYTES, re.DOTALL)
_CHUNK_BYTES = 1 << 19
_SAMPLE_BYTES = 20_000
_WORD = re.compile(rb"[^\0-/;]+")  # No character of several bytes has one of those in it.
# What spreadsheets and editors write. With every encoding to choose from, a few accents are taken
# for a mainframe's code page, and 猫 and 狗 in GBK for Korean.
_USUAL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254"),
)
_ALSO_GBK = re.compile(rb"(?:[\xc2-\xd7][\xa1-\xbf]\n?)+")  # è in UTF-8 is 猫 in GBK.


def encoding_of(data: memoryview) -> tuple[str, bool]:
    """The likeliest encoding of a file's text, and whether the user must be told of the guess."""
    import chardet

    words, shortlist = _words(data), (*_USUAL_ENCODINGS, locale.getencoding())
    guess = chardet.detect(words, include_encodings=shortlist, empty_input_encoding="ascii")
    if not guess["encoding"]:
        raise KnnError(
            _("The file is neither text nor a workbook."),
            _("Give a table: CSV or other text, Excel, OpenDocument, NumPy or MATLAB."),
        )
    encoding = codecs.lookup(guess["encoding"]).name
    return encoding, not encoding.startswith(("ascii", "utf")) or bool(_ALSO_GBK.fullmatch(words))


def as_utf8(data: memoryview, encoding: str) -> memoryview:
    """Text in UTF-8 with no byte-order mark. What already is so is checked only as it is read."""
    if codecs.lookup(encoding).name not in ("ascii", "utf-8", "utf-8-sig"):
        data = memoryview(str(data, encoding).encode())
    return data[3:] if bytes(data[:3]) == codecs.BOM_UTF8 else data


def lines_of(
    data: memoryview, progress: Progress = unwatched, first_line: int = 1, start: int = 0
) -> Iterator[str]:
    """The lines of some UTF-8 from the byte `start` on, with their line ends."""
    for number, match in enumerate(_LINE.finditer(data, start), first_line):
        if len(match[0]) >= _MOST_LINE_BYTES or len(line := match[0].decode()) >= _LONGEST_LINE:
            headline = _("Line {line} is longer than {limit:,} characters.")
            raise KnnError(
                headline.format(line=number, limit=_LONGEST_LINE),
                _("Give a table with one line for each point."),
            )
        if number % 500 == 0:
            progress(match.end() / len(data))
        yield line


def count_lines(data: memoryview) -> int:
    """How many lines there are, if they all end as the first does and the last has no end."""
    first = LINE_END.search(data)
    if not first:
        return 1
    starts = range(0, len(data), _CHUNK_BYTES)
    chunks = (np.frombuffer(data[start : start + _CHUNK_BYTES], np.uint8) for start in starts)
    return 1 + sum(int(np.count_nonzero(chunk == first[0][-1])) for chunk in chunks)


def _words(data: memoryview) -> bytes:
    """The distinct words beyond ASCII, which digits and repeated labels would drown out."""
    start = max(0, _first_beyond_ascii(data) - 1_000) // 4 * 4  # In step with UTF-16 and UTF-32.
    sample = bytes(data[start : start + _SAMPLE_BYTES])
    if b"\0" in sample:  # UTF-16, or no text: neither can be cut into words byte by byte.
        return sample
    return b"\n".join(dict.fromkeys(word for word in _WORD.findall(sample) if not word.isascii()))


def _first_beyond_ascii(data: memoryview) -> int:
    """Only such text tells encodings apart, and it may start far down."""
    for start in range(0, len(data), _CHUNK_BYTES):
        chunk = np.frombuffer(data[start : start + _CHUNK_BYTES], np.uint8)
        if chunk.max() > 127:
            return start + int(np.argmax(chunk > 127))
    return 0
