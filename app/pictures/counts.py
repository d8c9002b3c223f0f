"""In counts: the story, beside an icon array where the counts allow and a frequency tree otherwise."""

from collections.abc import Callable
from itertools import pairwise

from app.bayes.solution import Solution
from app.pictures import icons, tree
from app.pictures.drawing import Drawing
from app.pictures.groups import Group, place_of_subject
from app.pictures.picture import Picture, Sentence, chances, ends, nothing_to_draw
from app.pictures.tally import Count, NoCountsError, Tally, tally

_MOST = 6


def counts(solution: Solution) -> Picture:
    try:
        counted = tally(solution, _MOST)
    except NoCountsError as why:
        return nothing_to_draw("counts", str(why))
    if not icons.can_draw(counted):
        return _as_tree("counts", solution)
    return _told("counts", solution, counted, icons.draw)


def frequency_tree(solution: Solution) -> Picture:
    return _as_tree("tree", solution)


def _as_tree(kind: str, solution: Solution) -> Picture:
    """With as many branches as the length of the counts leaves room for."""
    try:
        tallies = (tally(solution, most) for most in range(tree.MOST_BRANCHES, 1, -1))
        return _told(kind, solution, next(filter(tree.fits, tallies)), tree.draw)
    except NoCountsError as why:
        return nothing_to_draw(kind, str(why))


def _told(
    kind: str, solution: Solution, counted: Tally, draw: Callable[[Solution, Tally], Drawing]
) -> Picture:
    words = [_about(counted, place, group) for place, group in enumerate(counted.groups)]
    story = (_opening(solution, counted), *words)
    return Picture(kind, draw(solution, counted), story, _conclusion(solution, counted))


def _opening(solution: Solution, counted: Tally) -> Sentence:
    text = f"Picture {counted.population:,} {solution.sheet.counted_as}"
    if counted.is_from_last_row:
        text += " that already show every row but the last"
    if not solution.sheet.exhaustive:
        text += ", counting only those where one of these hypotheses is true"
    if counted.levels[1:]:
        # Named once here, since naming them for every hypothesis makes the story too long to follow.
        text += f". Keep those that would show {', then '.join(level.mention for level in counted.levels)}"
    return Sentence(f"{text}.")


def _about(counted: Tally, place: int, group: Group) -> Sentence:
    start = counted.start[place]
    text = f"For {start.words} of them, {group.mention} is true."
    counts = [start, *(level.counts[place] for level in counted.levels)]
    left = [_out_of(count, above) for above, count in pairwise(counts) if above.whole]
    if left and counted.levels[1:]:
        text += f" That leaves {', then '.join(left)}."
    elif left:
        text += f" Of those, {left[0]} would show {counted.levels[0].mention}."
    return Sentence(text, group)


def _out_of(count: Count, above: Count) -> str:
    return (
        f"all {count.figure}" if count == above and count.whole > 1 and not count.is_rounded else count.words
    )


def _conclusion(solution: Solution, counted: Tally) -> str:
    place = place_of_subject(solution, counted.groups)
    name, count, matching = counted.groups[place].mention, counted.left[place], counted.matching
    chance = chances(ends(solution)[1])[solution.subject] + solution.sheet.among
    if not counted.levels:
        return f"Before any evidence, {name} stands at {chance}."
    # The others are too few to count, which is not the same as none.
    nearly_all = count.whole == matching.whole and any(c.is_rounded and not c.whole for c in counted.left)
    share = "nearly all" if nearly_all else count.words
    return f"So {matching.words} would show what you saw, and {name} is true for {share} of them: {chance}."
