"""Fitting text into a picture. SVG does not wrap and the font is unknown, so widths are generous."""

import re
import unicodedata
from functools import lru_cache

SIZE = 14
LINE = 18

# In ems, rounded up from DejaVu Sans, the widest of the usual system fonts.
_EMS = {
    character: ems
    for characters, ems in (
        ("ijl'|", 0.29),
        (" .,:;I/\\", 0.34),
        ("ftr!()[]-J", 0.42),
        ('cszk?“”"', 0.57),
        ("wDGHNOQU&+−×=<>≈→∞~#^", 0.84),
        ("mMW%@…—ÆŒæœ", 1.0),
        ("‰‱ǄǅǆǇǊǱǲ⸺", 2.0),
        ("⸻ﷺﷻ𒐫𒈙꧄꧅", 5.0),
        ("﷽", 12.0),
    )
    for character in characters
}
# Characters that XML forbids, and the direction overrides, which would turn the numbers beside a name around.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


def tidy(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def width_of(text: str) -> float:
    return SIZE * sum(map(_ems, text))


def wrap(text: str, room: float, lines: int) -> list[str]:
    """At most `lines` lines, none wider than `room`. An ellipsis marks what is left out."""
    text = tidy(text)
    end = _fitting(text, room)
    if end == len(text):
        return [text]
    if lines == 1:
        return [text[: _fitting(text, room - width_of("…"))].rstrip() + "…"]
    # Chinese, Thai and very long words have no space to break at.
    space = text.rfind(" ", end // 3, end + 1)
    end = space if space > 0 else end
    return [text[:end], *wrap(text[end:], room, lines - 1)]


def _fitting(text: str, room: float) -> int:
    """How many characters fit. Accents take no room, so they stay with their letters."""
    for count, character in enumerate(text):
        room -= SIZE * _ems(character)
        if room < 0:
            return count
    return len(text)


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    category = unicodedata.category(character)
    if character in _EMS:
        return _EMS[character]
    if category in ("Mn", "Me", "Cf"):
        return 0
    if character < "\u0250":
        return 0.72 if category == "Lu" else 0.64
    if character < "\u0700":  # Greek, Cyrillic, Hebrew and Arabic
        return 1.0 if category == "Lu" or character in "жфшщыюљњسشصض" else 0.7
    if category == "So" or "\u0b80" <= character < "\u0e00":  # Emoji, and Tamil to Sinhala
        return 1.3
    return 1.02 if unicodedata.east_asian_width(character) in "WF" else 1.1
