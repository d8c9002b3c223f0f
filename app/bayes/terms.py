"""Recognising odds, such as 1:5:7, before it is known what kind of box they are in."""

from collections.abc import Sequence
from functools import lru_cache

from app.bayes.meaning import ODDS, is_share, is_term
from app.bayes.problems import Unreadable
from app.bayes.spelling import respelled
from app.bayes.syntax import Node, parse, parts, span, token, unbracketed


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
    return tuple(respelled(text)[span(term)] for term in parts(node))


@lru_cache(maxsize=2**13)
def is_pair(text: str) -> bool:
    """Whether it names both sides, as 5:1 does."""
    node = None if text.isdigit() else _tree(text)
    return bool(node and node.data in ("odds", "spoken_odds") and parts(node))


@lru_cache(maxsize=1024)
def wording(text: str) -> str:
    """ "share" for a share or odds, or a range of them; "mixed" for arithmetic with a share in it."""
    if not (node := _tree(text)):
        return ""
    ends = [node]
    while ends[-1].data in ("range", "guess", "labelled"):
        ends += parts(ends.pop())
    if any(is_share(end) or end.data in ODDS for end in ends):
        return "share"
    return "mixed" if any(map(is_share, node.iter_subtrees())) else ""


def _tree(text: str) -> Node | None:
    try:
        return unbracketed(parse(respelled(text)))
    except Unreadable:
        return None
