"""What to do about an answer: whether to act now, and whether another check could change that."""

from app.bayes.analysis.checks import Check, Outcome, checks_in
from app.bayes.analysis.decision import FALSE_ALARM, MISS, policy_of
from app.bayes.analysis.robustness import Robustness
from app.bayes.analysis.turning import Threshold
from app.bayes.figures import listed, percent, percent_at, quoted
from app.bayes.lazy import lazy
from app.bayes.odds import Odds
from app.bayes.solution import Solution

# Each further check doubles the number of ways that they can come out.
_MOST_COMBINED = 8


class Outlook:
    """All but `policy` needs a solution that has a posterior."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.policy = policy_of(solution)
        self.threshold = self.policy.threshold

    @property
    def now(self) -> Odds:
        assert self.solution.posterior
        return self.solution.posterior

    @lazy
    def robustness(self) -> Robustness:
        return Robustness(self.solution, self.now, self.threshold)

    @lazy
    def checks(self) -> list[Check]:
        return checks_in(self.solution, self.now)

    def figure(self, odds: Odds) -> str:
        """The subject's probability: finely enough to set beside a threshold, unless it rests on ranges."""
        return odds.percent(self.solution.subject, 2 if self.solution.ranges else 3)

    def acts(self, odds: Odds) -> bool:
        return bool(self.threshold and self.threshold.side(odds))

    @property
    def advice(self) -> str:
        """Never an all-clear: it says only what follows from the rule given. Empty without a threshold."""
        if not (threshold := self.threshold):
            return ""
        return f"{self._by_rule(threshold)} {self._straddle(threshold)}".strip()

    def _by_rule(self, threshold: Threshold) -> str:
        sheet, side = self.solution.sheet, threshold.side(self.now)
        # With enough digits to show which is higher.
        digits = (2, 3, 5, 9) if self.solution.ranges else (3, 5, 9)
        pairs = [(self.now.percent(threshold.about, n), threshold.odds.percent(0, n)) for n in digits]
        now, line = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
        stands = f"{quoted(sheet.names[threshold.about])} is at {now}{sheet.among}"
        if side is None:
            return f"It is a toss-up: {stands}, exactly the threshold for acting."
        if side:
            return f"Act now, by this rule: {stands}, above the threshold of {line}."
        return f"Don’t act yet, by this rule: {stands}, below the threshold of {line}."

    def _straddle(self, threshold: Threshold) -> str:
        if not (uncertainty := self.solution.uncertainty):
            return ""
        low, high = uncertainty.decibels[threshold.about]
        if not low < threshold.odds.between(0, 1) < high:
            return ""
        return f"But the ranges allow {percent_at(low)} to {percent_at(high)}, on both sides of it."

    @property
    def trust(self) -> str:
        """The verdict, with what it leaves open: a conclusion that holds must not read as an all-clear."""
        return f"{self.robustness.verdict} {self._left_open()}".strip()

    def _left_open(self) -> str:
        holds, leader = self.robustness.survives(3), self.now.leader
        if self.threshold or leader is None:
            return "Errors in several numbers together could still change it." if holds else ""
        names = self.solution.sheet.names
        rivals = [index for index in self.now.ranking[1:] if self.now.terms[index]]
        # A range may be far wider than the 10× that the verdict speaks of.
        if uncertainty := self.solution.uncertainty:
            spans = uncertainty.decibels
            if close := [names[index] for index in rivals if spans[index][1] > spans[leader][0]]:
                return f"Given the ranges, its lead over {listed(close)} is not settled."
        if not holds or not rivals:
            return ""
        return f"That does not rule out {'the others' if rivals[1:] else quoted(names[rivals[0]])}."

    def either_way(self, check: Check) -> str:
        """The answer after each outcome, and whether one of them would matter."""
        sheet, subject = self.solution.sheet, self.solution.subject
        sentences: list[str] = []
        for outcome in check.outcomes:
            likely = "" if outcome.probability is None else f" ({percent(outcome.probability)} likely)"
            name = "it" if sentences else quoted(sheet.names[subject])
            after = outcome.posterior.percent(subject)
            sentences.append(f"If {outcome.name}{likely}, {name} would be at {after}{sheet.among}.")
        return " ".join([*sentences, self.check_advice(check)])

    def check_advice(self, check: Check) -> str:
        """Whether an outcome could change the decision; or, without a threshold, the leader."""
        deciding, acts = self._deciding(check), self.acts(self.now)
        if deciding and self.threshold:
            return (
                f"Worth checking: if it is {deciding[0].name}, you would {'wait' if acts else 'act'} instead."
            )
        if deciding:
            return f"If it is {deciding[0].name}, the lead changes."
        what = "the decision" if self.threshold else "the lead"
        if check.caveat:
            return f"That would not change {what}. {check.caveat}"
        return f"No outcome of this check alone would change {what}."

    def worth(self, check: Check) -> float:
        """The cost that the check is expected to save. It is 0 without costs, or without every outcome."""
        readings, saved = self.policy.readings, 0.0
        if self.threshold and MISS in readings and not check.caveat:
            for outcome in self._deciding(check):
                true, false = outcome.posterior.against_rest(self.threshold.about).probabilities
                gain = true * readings[MISS].value - false * readings[FALSE_ALARM].value
                saved += (outcome.probability or 0) * abs(gain)
        return saved

    @property
    def together(self) -> str:
        """For when no one check decides anything: whether all of them could."""
        if not 2 <= len(self.checks) <= _MOST_COMBINED or any(map(self._deciding, self.checks)):
            return ""
        endings = [self.now]
        for check in self.checks:
            effects = [outcome.effect_on(self.now) for outcome in check.outcomes]
            endings = [odds * effect for odds in endings for effect in effects]
        if any(self._differs(odds) for odds in endings if odds.total):
            return "Together, though, these checks could change it."
        return "" if any(check.caveat for check in self.checks) else "Nor could all of them together."

    def _deciding(self, check: Check) -> list[Outcome]:
        return [outcome for outcome in check.outcomes if self._differs(outcome.posterior)]

    def _differs(self, odds: Odds) -> bool:
        return self.acts(odds) != self.acts(self.now) if self.threshold else odds.leaders != self.now.leaders
