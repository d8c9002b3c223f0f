"""Finding which hypotheses, and which rows, of two worksheets are the same thing."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

# Positions in the first and second lists. None where a list lacks the item.
Pair = tuple[int | None, int | None]
# An item's id and name.
Known = tuple[str, str]

# What an item is given when its file has no id for it. Unrelated worksheets share these by chance.
_POSITIONAL_ID = re.compile(r"[a-z]\d{1,3}")


def paired(first: Sequence[Known], second: Sequence[Known], *, related: bool) -> list[Pair]:
    """By name, then by id, which survives renaming. In the second's order, then what only the first has."""

    def by_id(item: Known) -> str | None:
        return item[0] if related or not _POSITIONAL_ID.fullmatch(item[0]) else None

    ways: list[Callable[[Known], Hashable]] = [lambda item: (item[0], _name(item)), _name, by_id]
    partners: dict[int, int] = {}
    alone = dict(enumerate(first))
    for key_of in ways:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, item in alone.items():
            waiting[key_of(item)].append(index)
        for index, item in enumerate(second):
            if index not in partners and (key := key_of(item)) and waiting[key]:
                partners[index] = waiting[key].popleft()
                del alone[partners[index]]
    return [
        *((partners.get(index), index) for index in range(len(second))),
        *((index, None) for index in alone),
    ]


def _name(item: Known) -> str:
    return " ".join(item[1].casefold().split())
