"""Text to a tree, or to a message about why it has no shape."""

import re
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedInput

from app.bayes.parsing.spelling import REFERENCE, respelled
from app.bayes.problems import Unreadable

Node = Tree[Token]

EXAMPLES = "Type a number, such as 0.2, 20%, 1 in 5 or 10% to 30%."
NO_ARITHMETIC = "Odds and decibels take no arithmetic. Type the result, or give each part its own row."

_OPERATOR = re.compile(r"(?<!\de)[-+]|[*/^:]|(?<![a-z])(?:in|of|per(?! ?cent)|to)(?![a-z])")
_VOCABULARY = (
    "against and between billion bits decibels db e evens from hundred in million of on out per percent "
    "cent rest same thousand to trillion about ci half one two three four five six seven eight nine ten"
)
_IN_LAKHS = re.compile(r"(?<![\d.,])[1-9]\d?(,\d\d)+,\d{3}(?![\d,])")
_NUMBER = r"[\d.,]*\d ?%?"
# Text with no shape of its own, what to say about it, and what it may have been meant as.
_SLIPS: tuple[tuple[str, str, tuple[str, ...]], ...] = (
    (r"(\d+) (\d+ ?/ ?\d+)", "A whole number beside a fraction has no safe reading.", (r"\1 + \2",)),
    (r"certain|always|sure|yes", "Type this as a number.", ("100%",)),
    (r"impossible|never|none|no", "Type this as a number.", ("0%",)),
    (r"nan|-?inf(inity)?|∞", "This has to be an ordinary, finite number.", ()),
    (rf"(?:<=?|≤|under|below|less than|up to|at most) ?({_NUMBER})", "Give both ends.", (r"0 to \1",)),
    (r"(?:>=?|≥|over|above|more than|at least) ?([\d.,]+ ?%)", "Give both ends.", (r"\1 to 100%",)),
    (r"([\d.,]+ ?%) ?(?:\+|or more)", "Give both ends.", (r"\1 to 100%",)),
    (rf"({_NUMBER}) or ({_NUMBER})", "Write a range with “to”.", (r"between \1 and \2",)),
    (r"[<>≤≥].*", "Give both ends, such as 10 to 100.", ()),
    (
        rf"({_NUMBER}) ?(?:±|\+/?-) ?({_NUMBER})",
        "Give the range by its two ends.",
        (r"\1 (\1 - \2 to \1 + \2)",),
    ),
    (rf"({_NUMBER}) ?~ ?({_NUMBER})", "Write a range with “to”.", (r"between \1 and \2",)),
    (r"(\d+)·(\d+ ?%?)", "The dot could be a decimal point or a product.", (r"\1.\2", r"\1 × \2")),
    (r"% ?([\d.,]*\d)", "The percent sign goes after the number.", (r"\1%",)),
    (r"same|rest", "“same” needs a box before it, and “rest” is for priors.", ()),
    (r".*(?:db|bits?|evens|against|on) ?[-+*/^].*", NO_ARITHMETIC, ()),
)


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", keep_all_tokens=True)


@lru_cache(maxsize=128)
def parse(text: str) -> Node:
    """The tree of text that is already respelled."""
    if not text:
        raise Unreadable(EXAMPLES, code="empty")
    if lakhs := _IN_LAKHS.search(REFERENCE.sub(lambda name: " " * len(name[0]), text)):
        regrouped = f"{text[: lakhs.start()]}{int(lakhs[0].replace(',', '')):,}{text[lakhs.end() :]}"
        raise Unreadable(f"The commas in {lakhs[0]} don’t group its digits in threes.", [(regrouped,) * 2])
    try:
        return _parser().parse(_without_spare_brackets(text) if "(" in text else text)
    except UnexpectedInput as error:
        at_end = getattr(error, "token", None) is not None and error.token.type == "$END"  # type: ignore[attr-defined]
        raise _explained(text, len(text) if at_end else error.pos_in_stream or 0) from None


def operators_in(text: str) -> int:
    return len(_OPERATOR.findall(REFERENCE.sub("", respelled(text))))


def parts(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def token(node: Node, kind: str) -> str:
    """The node's own token of this kind, or nothing."""
    return next((child for child in node.children if isinstance(child, Token) and child.type == kind), "")


def span(node: Node) -> slice:
    first, last = node.children[0], node.children[-1]
    while isinstance(first, Tree):
        first = first.children[0]
    while isinstance(last, Tree):
        last = last.children[-1]
    return slice(first.start_pos, last.end_pos)


def unbracketed(node: Node) -> Node:
    while node.data == "bracket":
        [node] = parts(node)
    return node


def _without_spare_brackets(text: str) -> str:
    """Doubled brackets are blanked: they count as no operator, yet could fill a megabyte."""
    characters, opened, inner = list(text), [], (0, 0)
    for bracket in re.finditer(r"\[[^\[\]]*\]|[()]", text):
        at = bracket.start()
        if bracket[0] == "(":
            opened.append(at)
        elif bracket[0] == ")" and opened:
            start = opened.pop()
            if start < inner[0] and not (text[start + 1 : inner[0]] + text[inner[1] + 1 : at]).strip():
                characters[inner[0]] = characters[inner[1]] = " "
            inner = start, at
    if opened:
        raise Unreadable("A bracket is still open. Close it with ).", code="unfinished")
    return "".join(characters)


def _explained(text: str, at: int) -> Unreadable:
    for pattern, message, meanings in _SLIPS:
        if slip := re.fullmatch(pattern, text):
            return Unreadable(message, [(slip.expand(meaning),) * 2 for meaning in meanings])
    rest = text[at:]
    begun = rest.isalpha() and any(word.startswith(rest) for word in _VOCABULARY.split())
    if begun or re.fullmatch(r"[.,]?|e[-+]|out( o)?|\[[^\]]*", rest):
        return Unreadable(f"This isn’t finished. {EXAMPLES}", code="unfinished")
    if rest[0].isdigit() and at:
        code = "unfinished" if re.fullmatch(r"0\d?", rest) else ""
        return Unreadable("Two numbers stand side by side. Join them with ×, “in” or “to”.", code=code)
    word = re.fullmatch(r"\D+", text) or re.match(r"[^\W\d]+|.", rest)
    return Unreadable(f"“{word and word[0]}” can’t be read here. {EXAMPLES}")
