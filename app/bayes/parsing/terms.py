"""Recognising odds, such as 1:5:7, before it is known what kind of box they are in."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from app.bayes.parsing.meaning import ODDS, is_share, is_term
from app.bayes.parsing.spelling import respelled
from app.bayes.parsing.syntax import Node, parse, parts, span, token, unbracketed
from app.bayes.problems import Unreadable

# Spares parsing every box of a ratio row again.
_MAY_BE_A_PAIR = re.compile(r"[:oO]|[^ -~]")


class Wording(Enum):
    PLAIN = auto()
    # Or odds, or a range of either.
    SHARE = auto()
    # "100% - 9%" is a probability, but "5% × 800" is a count.
    SUM_WITH_A_SHARE = auto()


def terms_of(texts: Sequence[str]) -> list[str]:
    """The terms of a whole row typed in the first of these boxes, or none."""
    if texts[1].strip() or any(map(str.strip, texts[2:])):
        return []
    return list(_terms(texts[0]))


@lru_cache(maxsize=1024)
def _terms(text: str) -> tuple[str, ...]:
    node = _tree(text)
    if not node or node.data != "odds" or token(node, "SIDE") or not all(map(is_term, parts(node))):
        return ()
    return tuple(sides_of(text))


def sides_of(text: str) -> list[str]:
    """The terms of odds, with the one in favour first; none if the text is not written as odds."""
    node = _tree(text) if _MAY_BE_A_PAIR.search(text) else None
    if not node or node.data not in ("odds", "spoken_odds"):
        return []
    sides = [respelled(text)[span(side)] for side in parts(node)]
    return sides[::-1] if token(node, "SIDE") == "against" else sides


@lru_cache(maxsize=1024)
def wording(text: str) -> Wording:
    if not (node := _tree(text)):
        return Wording.PLAIN
    if any(is_share(end) or end.data in ODDS for end in _ends(node)):
        return Wording.SHARE
    return Wording.SUM_WITH_A_SHARE if any(map(is_share, node.iter_subtrees())) else Wording.PLAIN


def _ends(node: Node) -> list[Node]:
    is_dash = node.data == "subtract" and all(part.data == "number" for part in parts(node))
    if is_dash or node.data in ("range", "guess", "labelled"):
        return [end for part in parts(node) for end in _ends(part)]
    return [node]


def _tree(text: str) -> Node | None:
    try:
        return unbracketed(parse(respelled(text)))
    except Unreadable:
        return None
