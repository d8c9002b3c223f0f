"""Bringing the many ways to spell a number to the few that the grammar knows."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from app.bayes.problems import Unreadable

REFERENCE = re.compile(r"(\[[^\[\]]*\])")
# One point and three digits: a decimal point in London, thousands in Berlin.
POINT_OR_THOUSANDS = re.compile(r"(?<![\d.,'_])(?<!\d )([1-9]\d{0,2})\.(\d{3})(?![\d,e]|\.\d| \d)")

_CHARACTERS = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−‐‑‒–—―﹣", "-")
    | dict.fromkeys("×✕✖⋅∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | {"’": "'", "∶": ":", "…": "..", "٫": ".", "٬": "'", "٪": "%", "。": "."}
)
_LOWERED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_ONES.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_SIZE = "hundred|thousand|million|billion|trillion"
_HEDGES = r"about|around|roughly|approximately|approx\.?|circa|ca\.|maybe|perhaps"
_TIMES = r"(?<=[\dkm]) ?(?:x|×|times|-?fold)"

_Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]
_REWRITES: tuple[_Rewrite, ...] = (
    (r"\d", lambda digit: str(int(digit[0]))),
    (r"[⁺⁻]?[⁰¹²³⁴-⁹]+", lambda raised: "^" + raised[0].translate(_LOWERED)),
    (r"\*\*", "^"),
    (rf"(?<![\d%] )(?<![\d%])(?:[~≈∼]|\b(?:{_HEDGES})) ?", ""),
    (r"(?<=[\d%])(?: ?\?| or so|[- ]?ish)$| times?(?= (?:out of|in) )", ""),
    (r"^= ?|^(?:x|\*) ?(?=\d)|(?<!very) (?:chances?|likely|probability)\b", ""),
    (r"(?<=[a-z])-(in|to)-(?=[a-z])|(?<=\d)-(in|to)-(?=\d)", lambda word: f" {word[1] or word[2]} "),
    (
        rf"\b({_TENS.replace(' ', '|')})[- ]({'|'.join(_ONES.split()[1:10])})\b",
        lambda words: str(_WORDS[words[1]] + _WORDS[words[2]]),
    ),
    (rf"\b(?:{'|'.join(_WORDS)})\b", lambda word: str(_WORDS[word[0]])),
    (rf"\b(?:a |1[- ])?half(?: an?(?= (?:{_SIZE}|per ?cent)))?\b", "½"),
    (rf"\ba (?=(?:{_SIZE}|{'|'.join(_PARTS)})\b)", "1 "),
    (rf"\b(\d)[- ]({'|'.join(_PARTS)})s?\b", lambda part: f"({part[1]}/{_PARTS[part[2]]})"),
    (r" · |(?<![a-z])(?:x|times)(?![a-z])|(?<=\d[km])x", " * "),
    (r"[,;] (\d\d ?% ?ci\b[^()]*)$", r" (\1)"),
    (r"^(\d+) ?[-/] ?(\d+) (against|on)$", r"\1:\2 \3"),
    (r"^([\d.,]+)( ?\([^()%]*\)) ?%$", r"\1%\2"),
    (r" +", " "),
)
_COMPILED = tuple((re.compile(pattern), new) for pattern, new in _REWRITES)
_ALREADY_PLAIN = re.compile(r"(?:[0-9.,%/:km]| (?:to|in) )*")
_ENDS_IN_TIMES = re.compile(_TIMES + r"\)?$")
_TIMES_AFTER_AN_END = re.compile(_TIMES + r"(?= ?(?:$|[-()]|to\b|and\b))")
_SQUARE_INTERVAL = re.compile(r"(?<=[\d%]) ?\[((?:\d\d ?% ?ci\b)?[-\d.,;:% ]*(?:to[\d.,% ]*)?)\]$")
_DIGITS = re.compile(r"(\d*)(?:([.,])(\d*))?")


def name_key(name: str) -> str:
    """What an estimate is looked up by."""
    return " ".join(name.translate(_CHARACTERS).casefold().split())


def respelled(text: str) -> str:
    if _ALREADY_PLAIN.fullmatch(text):
        return text.strip()
    text = " ".join(text.casefold().split())
    # Unlike "30/70", this can't be odds.
    text = re.sub(r"^[\d.,]+ ?÷ ?[\d.,]+$", r"(\g<0>)", text)
    # "5×" is a ratio, but "5*" is half a product.
    text = name_key(text[:-1] + "x" if text.endswith("×") else text)
    parts = REFERENCE.split(_SQUARE_INTERVAL.sub(r" (\1)", text))
    if _ENDS_IN_TIMES.search(parts[-1]):
        parts[-1] = _TIMES_AFTER_AN_END.sub("", parts[-1])
        # "1x to 10x" can't be odds.
        parts[0] = re.sub(r"^(?=\d+ to )", "from ", parts[0])
    parts[::2] = map(_rewritten, parts[::2])
    return "".join(parts).strip()


def _rewritten(text: str) -> str:
    for pattern, new in _COMPILED:
        text = pattern.sub(new, text)
    return text


def value_of(numeral: str) -> Fraction:
    if not numeral.isascii():
        return int(numeral[:-1] or 0) + Fraction(unicodedata.numeric(numeral[-1])).limit_denominator(10)
    digits, _, exponent = numeral.partition("e")
    whole, decimals = _split(digits)
    shift = int(exponent or 0) - len(decimals)
    # Far enough past the limit to be refused, without the work of a power such as 10^999999999.
    shift = max(-600, min(600, shift))
    return Fraction(int(whole + decimals) * 10 ** max(shift, 0), 10 ** max(-shift, 0))


def _split(digits: str) -> tuple[str, str]:
    """The digits before and after the decimal mark."""
    if (plain := _DIGITS.fullmatch(digits)) and not (
        plain[2] == "," and len(plain[3]) == 3 and plain[1].strip("0")
    ):
        return plain[1], plain[3] or ""
    if re.fullmatch(r"[1-9]\d*,\d{3}", digits):
        return digits.replace(",", ""), ""
    if spaced := re.fullmatch(r"(\d*)[.,](\d{3}(?: \d{3})+)", digits):
        if not spaced[1].strip("0"):
            return "0", spaced[2].replace(" ", "")
    elif grouped := re.fullmatch(r"([1-9]\d{0,2}([., '_])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?", digits):
        return grouped[1].replace(grouped[2], ""), grouped[3] or ""
    raise Unreadable(
        f"The marks in {digits} don’t group its digits in threes. Type it with at most a decimal point.",
        code="unfinished" if re.fullmatch(r"[1-9]\d{0,2}([., ])(\d{3}\1)+\d{1,2}", digits) else "",
    )
