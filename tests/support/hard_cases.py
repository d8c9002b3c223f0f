"""Worksheets that are hard to draw, by name."""

import random

from tests.support.sheets import sheet_of

NAMES = (
    "A remarkably long hypothesis, which goes on and on well past the width of any phone that was ever made "
    * 3,
    "患者は実際にこの非常にまれな病気にかかっていて、検査の結果も正しいという仮説",
    "المريض مصاب فعلاً بهذا المرض النادر جداً ونتيجة الفحص صحيحة",
    "Широкомасштабная железнодорожная ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ",
    "W" * 120,
    "நோயாளிக்கு உண்மையில் இந்த அரிய நோய் உள்ளது രോഗിക്ക് ഈ അപൂർവ രോഗമുണ്ട്",
    "🎲🪙👩‍🔬🎲🪙👩‍🔬🎲🪙👩‍🔬🎲🪙👩‍🔬🎲🪙👩‍🔬🎲🪙👩‍🔬🎲🪙👩‍🔬 ﷽﷽﷽﷽",
    "ผู้ป่วยเป็นโรคที่หายากนี้จริงและผลการตรวจถูกต้อง रोगी को सचमुच यह दुर्लभ रोग है",
)


def sized(hypotheses, rows, seed=0):
    chance = random.Random(seed)
    priors = [str(chance.randint(1, 60)) for _ in range(hypotheses)]
    return sheet_of(priors, *([f"{chance.randint(2, 98)}%" for _ in priors] for _ in range(rows)))


def named(sheet, names):
    """Every name in it, the unit and the question come from `names`, in turn."""

    def renamed(items, start):
        return [item.but(name=names[(start + i) % len(names)][:300]) for i, item in enumerate(items)]

    return sheet.but(
        hypotheses=renamed(sheet.hypotheses, 0),
        evidence=renamed(sheet.evidence, 1),
        question=names[0][:300],
        unit=names[-1][:300],
    )


def _trials():
    sheet = sheet_of(["1", "4"], {"kind": "trials", "hits": "12", "misses": "1"})
    rates = zip(sheet.hypotheses, ("98% to 100%", "48% to 52%"), strict=True)
    return sheet.but(hypotheses=[hypothesis.but(rate=rate) for hypothesis, rate in rates])


HARD_CASES = {
    "2x0": sized(2, 0),
    "3x2": sized(3, 2),
    "2x30": sized(2, 30),
    "8x3": sized(8, 3),
    "8x30": sized(8, 30),
    "101x0": sized(101, 0),
    "101x30": sized(101, 30),
    "billion": sheet_of(["1", "1,000,000,000"], ["80%", "9.6%"]),
    "thin-columns": sheet_of(["1", "2", "1e9", "3", "4", "5"], ["1%", "99%", "2%", "50%", "1e-7", "1"]),
    "ruled-out": sheet_of(["1", "1", "0", "1"], ["50%", "100%", "10%", "0"], ["0", "30%", "1%", "5%"]),
    "ranges": sheet_of(["1e-9 to 1e-3", "rest"], ["10% to 99%", "1e-9 to 1%"], exhaustive=True),
    "ratios": sheet_of(["1", "5", "7"], {"kind": "ratio", "values": ["1e9", "1", "0.5"]}, exhaustive=False),
    "repeats": sheet_of(["1", "1"], {"values": ["90%", "1%"], "times": "1,000,000"}),
    "trials": _trials(),
    "names-2": named(sized(2, 2), NAMES[:3]),
    "names-8": named(sized(8, 8), NAMES),
    "names-4": named(sized(4, 1), NAMES[4:]),
}
