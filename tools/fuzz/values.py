"""Values that parsers tend to trip over."""

from random import Random
from typing import Any

#: Legal as an id, a label or a text.
TEXTS = (
    *("NA", "null", "None", "nan", "007", "7", "7.0", "1e5", "-1", "0", "1", "true", "id", "label"),
    *('"', '"open', 'a "b" c', '"whole"', "it's", "a,b", "a;b", "a|b", "a\tb", "a\nb", "a  b"),
    *("a:b", "#1", "=1+1", "\\", "a\\", "{}", "[]", "[a]", '{"a": 1}', "*", "^a$", "%s", "../a"),
    *("é", "e\u0301", "İ", "ß", "日本語", "😀", "٣", "²", "a\u00a0b", "a\u2028b", "a\x85b"),
)
NUMBERS = (
    *("0", "-0", "-1", "1", "2", "0.5", "1,5", "1,250", "1.", ".", "-", "+3", "1e3", "1_0", "0x1"),
    *("NaN", "inf", "-inf", "1e308", "-1e308", "1e999", "5e-324", "128", "256", "65536", "1e15"),
    *("2147483648", "4294967296", "9223372036854775807", "-9223372036854775808", "9" * 25),
    *("1000000000", "9" * 5000, "٣", "²", "\u22121"),
)
DATES = (
    *("0000-00-00", "2020-02-30", "0001-01-01", "9999-12-31 23:59:59", "2020-01-01T25:61:00"),
    *("01/02/2024", "31/12/99", "2024-03-31 17:05:09+99:99", "1970-01-01", "12:00", "Sept 31 2019"),
)
CELLS = ("", "", " ", "\0", "\r", "\ufeff", "x" * 300, *TEXTS, *NUMBERS, *NUMBERS, *DATES)
#: Of a workbook.
FAR_CELLS = ("XFD1048576", "A1048576", "XFD1", "A0", "ZZZZ99999999")
BYTES = (
    *(b"\0", b"\xff", b"\xc3", b"\xef\xbb\xbf", b"\xff\xfe", b"\xed\xa0\x80", b"\x1f\x8b", b"PAR1"),
    *(b"PK\x03\x04", b"\\ud800", b"\\", b"\r", b"\r\n", b"\n", b"\n\n", b"\x0c", b"\x1c"),
    *(bytes([mark]) for mark in b"\t ,;|\"'[]{}<>&:=-.#/"),
)


def json_value(random: Random) -> Any:
    simple = (None, True, 0, -1, 2**63, 10**30, 0.5, 1e308, float("nan"), float("inf"), "\ud800")
    value = random.choice(random.choice((simple, CELLS)))
    return random.choice((value, value, value, [], {}, [value], [[value]], {"name": value}))
