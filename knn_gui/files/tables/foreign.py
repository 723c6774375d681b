"""Formats that are not read, so that a refusal can say which one a file is."""

import re

from knn_gui.messages import N_, KnnError, _

_SAVE_AS_CSV = N_("Save the data as CSV, with the program that wrote it.")
_UNPACK = N_("Unpack it, and open the table in it.")
_FORMATS = (
    (rb"MATLAB 7\.3", "MATLAB 7.3 (HDF5)", N_("Save it again in MATLAB, with save -v7.")),
    (
        rb"\x80[\x02-\x05]|\([dl]p\d+\r?\n|c(numpy|copy_reg)[\w.]*\r?\n_|PK.{28}[^/]*/data\.pkl",
        "Python pickle",
        N_("Opening one could run code. Save the data as CSV, or with numpy.savez."),
    ),
    (rb"\x89HDF", "HDF5", _SAVE_AS_CSV),
    (rb"PAR1\x15", "Parquet", _SAVE_AS_CSV),
    (rb"ARROW1\0|FEA1\0", "Arrow (Feather)", _SAVE_AS_CSV),
    (rb"SQLite format 3\0", "SQLite", _SAVE_AS_CSV),
    (rb"RD[AX][23]\n|X\n\0\0\0", "R (RData, RDS)", _SAVE_AS_CSV),
    (rb"\$FL[23]@", "SPSS", _SAVE_AS_CSV),
    (rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0", "Stata", _SAVE_AS_CSV),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "SAS", _SAVE_AS_CSV),
    (rb"\0\0[\x08-\x0e][\x01-\x04]\0", "IDX (MNIST)", _SAVE_AS_CSV),
    (rb"%PDF-", "PDF", _SAVE_AS_CSV),
    (rb"PK.{28}.*word/document\.xml|\{\\rtf", "Word", _SAVE_AS_CSV),
    (rb'\s*(\[\s*)?\{\s*"[^"]*"\s*:', "JSON", _SAVE_AS_CSV),
    (rb"(?i:\s*<(!doctype html|html))", "HTML", N_("Download the raw file, not its web page.")),
    (rb"\s*<\?xml", "XML", _SAVE_AS_CSV),
    (rb"\x89PNG", "PNG", N_("End its name in .png, to open it as an image.")),
    (rb".{257}ustar(  )?\0", "tar", _UNPACK),
    (rb"7z\xbc\xaf", "7z", _UNPACK),
    (rb"Rar!\x1a", "RAR", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "Zstandard", _UNPACK),
    (rb"\x1f\x9d", "compress (.Z)", _UNPACK),
)


def refuse_foreign(start: bytes) -> None:
    """Refuse a file that starts as one of those formats does."""
    for pattern, name, remedy in _FORMATS:
        if re.match(pattern, start, re.DOTALL):
            headline = _("The file's format is {format}, which cannot be read.")
            raise KnnError(headline.format(format=name), _(remedy))
