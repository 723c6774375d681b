"""What the text of one cell means: a number, a word, a label, or nothing."""

import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal, InvalidOperation

from knn_gui.messages import KnnError, _

NO_LABEL = frozenset(
    {"", "?", "？", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "<NA>", "#N/A", r"\N", "未知"}
)
"""Fewer than the marks for a missing number, because "none" and "-" are fine classes."""
NO_NUMBER = frozenset(
    {mark.lower() for mark in NO_LABEL}
    | {"none", "missing", "n.a.", "-nan", "-", "--", "–", "—", ".", "缺失"}
    | {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
    | {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)

TWO_CAPITALS = re.compile("[A-Z]{2}")

_PADDING = " \t\r\n\0\xa0\u2009\u200b\u202f\u3000\ufeff"
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_WITH_UNIT = re.compile(r"([-+−]?[\d.,]*\d)\s?([^\W\d_]{1,6}(?:/[^\W\d_]{1,4})?[²³23]?|°[CF]?|℃)")
OPEN_ENDED = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(?:\+|plus|以上|以下)|(?:\d+ ?(?:or )?)?more", re.I)
_MOST_LEVELS = 12
_TYPED_FORMS = str.maketrans(
    "０１２３４５６７８９．，＋－％−–\xa0\u2009\u202f’", "0123456789.,+-%--   '", "$€£¥￥"
)
_WRITTEN_NUMBER = {
    decimal: re.compile(
        rf"([+-]?) ?([1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+|\d*)(?:[{decimal}](\d*))?"
        r"(?:([eE][+-]?\d+)| ?(%))?",
        re.ASCII,
    )
    for decimal, grouping in (".,", ",.")
}


def tidy(text: str) -> str:
    """A cell without the spaces and unseen characters around it."""
    return text.strip(_PADDING)


def number_in(text: str, decimal: str) -> float:
    """The number that a tidy cell holds, correctly rounded, or NaN.

    >>> number_in("1.234,5", ","), number_in("−12%", "."), number_in("1,5", ".")
    (1234.5, -0.12, nan)
    """
    if decimal != "." or not _PLAIN_NUMBER.fullmatch(text):
        text = text[1:-1] if is_quoted(text) else text
        match = _WRITTEN_NUMBER[decimal].fullmatch(text.translate(_TYPED_FORMS).strip())
        if not match or not (match[2] or match[3]):
            return math.nan
        sign, whole, fraction, exponent, percent = match.groups("")
        digits = "".join(filter(str.isdigit, whole))
        text = f"{sign}{digits}.{fraction}{'e-2' if percent else exponent}"
    value = float(text)
    # 1e999 is too large, not missing.
    return math.copysign(sys.float_info.max, value) if math.isinf(value) else value


def is_missing(text: str) -> bool:
    return text.lower() in NO_NUMBER


def are_missing(texts: Iterable[str]) -> Iterable[bool]:
    """The same with no call for each, for a million names."""
    return map(NO_NUMBER.__contains__, map(str.lower, texts))


def is_number(text: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    if _PLAIN_NUMBER.fullmatch(text):
        return True
    return not (text[:1].isalpha() or all(math.isnan(number_in(text, mark)) for mark in ".,"))


def is_word(text: str) -> bool:
    return not (is_missing(text) or is_number(text))


def is_quoted(text: str) -> bool:
    """In the single quotes that Weka and Python write."""
    return len(text) > 1 and text[0] == text[-1] == "'"


def usual_unit(texts: Sequence[str]) -> str:
    """What follows the number in most of a column's different cells, if anything.

    >>> usual_unit(["2.5 cm", "3cm", "?", "7 mm"]), usual_unit(["1", "2", "3x"])
    ('cm', '')
    """
    units = Counter(match[2] for match in map(_WITH_UNIT.fullmatch, texts) if match)
    for unit, count in units.most_common(1):
        if count > sum(not is_missing(text) for text in texts) / 2:
            return unit
    return ""


def without_unit(text: str, unit: str) -> str:
    match = _WITH_UNIT.fullmatch(text)
    return match[1] if match and match[2] == unit else text


def number_part(text: str) -> str:
    """Of a number with a unit; empty for any other cell."""
    match = _WITH_UNIT.fullmatch(text)
    return match[1] if match else ""


def are_levels(texts: Sequence[str], unit: str) -> bool:
    """Whether numbers among words only name a category's values.

    >>> are_levels(["2", "3", "5more"], ""), are_levels(["1班", "2班"], "班")
    (True, True)
    """
    if len(texts) > _MOST_LEVELS:
        return False
    filled = [text for text in texts if not is_missing(text)]
    if unit and all(len(without_unit(text, unit)) == 1 for text in filled):
        return True
    words = [text for text in filled if not text.isdigit()]
    return bool(words) and all(map(OPEN_ENDED.fullmatch, words))


def decimal_mark(cells: Iterable[tuple[int, int, str]], separator: str | None) -> str:
    """The decimal mark of the numbers among some cells, each given after its line and column."""
    points = commas = 0
    whole_columns = set()
    either_way = []
    for line, column, text in cells:
        if text.isdigit():
            whole_columns.add(column)
        elif is_number(text):
            with_point, with_comma = number_in(text, "."), number_in(text, ",")
            points += math.isnan(with_comma)
            commas += math.isnan(with_point)
            if max(points, commas) >= 100:
                break
            if abs(with_point - with_comma) > 0:
                either_way.append((line, column, text))
    if points or commas:
        return "," if commas > points else "."
    # Spreadsheets separate by semicolons where the comma is the decimal mark.
    if separator == ";":
        if any("," in text for _line, _column, text in either_way):
            return ","
        unclear = [cell for cell in either_way if cell[1] in whole_columns]
    else:
        unclear = [cell for cell in either_way if "," in cell[2]]
    if not unclear:
        return "."
    line, _column, text = unclear[0]
    headline = _("“{text}” on line {line} could mean {first:.15g} or {second:.15g}.")
    first, second = number_in(text, "."), number_in(text, ",")
    raise KnnError(
        headline.format(text=text, line=line, first=first, second=second),
        _("Choose --decimal point for the first, or --decimal comma for the second."),
    )


def label_in(text: str) -> str | None:
    """The class that a tidy cell names, if any. A whole number has one spelling.

    >>> label_in("1.0"), label_in("007"), label_in("'=1+1"), label_in("?")
    ('1', '007', '=1+1', None)
    """
    if text in NO_LABEL:
        return None
    if _PLAIN_NUMBER.fullmatch(text) and re.search(r"\.\d*[eE][+-]|\.0*$", text):
        try:
            value = Decimal(text)
        except InvalidOperation:  # An exponent of twenty digits.
            return text
        if value.adjusted() < 16 and value == value.to_integral_value():
            return str(int(value))
    if is_quoted(text):
        return text[1:-1] if needs_enclosing(text[1:-1]) else label_in(text[1:-1])
    return unicodedata.normalize("NFC", unescaped(text))


def name_in(text: str) -> str:
    """A cell as the name of a point, which may be empty."""
    if text.startswith("'"):
        return label_in(text) or ""
    return "" if text in NO_LABEL else text


def case_key(label: str) -> str:
    """Full-width letters and a last full stop are slips of the same kind as case."""
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".。")


def case_variants(names: Iterable[str], key: Callable[[str], str] = case_key) -> dict[str, str]:
    """The spelling that each label merges into, of those that differ only by case.

    That is the first one given, so give the commonest first. Labels that stay are left out.

    >>> case_variants(["cat", "dog", "Cat", "CAT"])
    {'Cat': 'cat', 'CAT': 'cat'}
    """
    first: dict[str, str] = {}
    merged = {name: first.setdefault(key(name), name) for name in names}
    return {name: spelling for name, spelling in merged.items() if name != spelling}


def needs_enclosing(name: str) -> bool:
    """Whether a class reads back only between apostrophes: it is empty, or would be tidied."""
    inner = name.strip("'")
    is_untidy = not inner or inner != unicodedata.normalize("NFC", tidy(inner))
    looks_quoted = name.endswith("'") and (name.startswith("'") or is_special(name))
    return name != "'" and (is_untidy or looks_quoted)


def escaped(text: str) -> str:
    """Text behind the apostrophe by which a spreadsheet, and this reader, take it literally."""
    return "'" + text


def unescaped(text: str) -> str:
    """A cell without that apostrophe. One that escapes nothing, as in 'tis, stays."""
    return text[1:] if text.startswith("'") and is_special(text.lstrip("'")) else text


def is_special(text: str) -> bool:
    """Whether a spreadsheet or this reader could take text for more than a word."""
    marked = text.startswith((*"=+-@%/", *_PADDING, "```")) or "#" in text[:3]
    return marked or (text != "" and not is_word(text))
