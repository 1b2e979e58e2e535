"""Random expressions, each with its text and its chances, found by listing every roll."""

import itertools
import operator
from collections import Counter
from fractions import Fraction

SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SIGNS |= {"=": operator.eq, "<>": operator.ne}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
OPERATORS |= {"/": operator.floordiv, "%": operator.mod}
FACES = {"2": [1, 2], "3": [1, 2, 3], "4": [1, 2, 3, 4], "6": [1, 2, 3, 4, 5, 6], "F": [-1, 0, 1]}
FACES |= {"{0,0,1,2}": [0, 0, 1, 2], "{5,-2,9}": [5, -2, 9], "{3..6}": [3, 4, 5, 6]}
LONGEST = 45  # explosions of one die. A d2 goes farther less than once in 10^13


def combined(function, *parts):
    chances = Counter()
    for case in itertools.product(*(part.items() for part in parts)):
        chance = 1
        for _value, share in case:
            chance *= share
        chances[function(*(value for value, _share in case))] += chance
    return chances


def mixed(parts):
    chances = Counter()
    for part, share in parts:
        for value, chance in part.items():
            chances[value] += chance * share
    return chances


def even(faces):
    return mixed(({face: 1}, Fraction(1, len(faces))) for face in faces)


def one_die(random, faces):
    """Its text, and the chance of each tuple of dice that it ends as."""
    text, die, bad = "", even(faces), random.choice(faces)
    reroll = random.choice(["", "", "r", "ro", "ro<"])
    if reroll == "r" and len(set(faces)) > 2 and bad >= 0:
        text, die = f"r{bad}", even([face for face in faces if face != bad])
    elif reroll.startswith("ro") and bad >= 0:
        is_bad = SIGNS[reroll[2:] or "="]
        text, die = f"{reroll}{bad}", combined(lambda a, b: b if is_bad(a, bad) else a, die, die)
    if random.random() > 0.25:
        return text, {(face,): chance for face, chance in die.items()}
    top, again = max(faces), float(die[max(faces)])
    stops = [(face, chance) for face, chance in die.items() if face != top]
    lengths = range(LONGEST if again else 1)
    chains = {(top,) * n + (face,): again**n * chance for n in lengths for face, chance in stops}
    return text + "!", chains


def throw(random):
    sides = random.choice(list(FACES))
    text, die = one_die(random, FACES[sides])
    most = 2 if "!" in text else 4
    count = random.choice([*range(1, most + 1), "(d2)", "(d3-1)"])
    counts = {"(d2)": even([1, 2]), "(d3-1)": even([0, 1, 2])}.get(count, {count: 1})
    pools = mixed((combined(lambda *dice: sum(dice, ()), *[die] * n), p) for n, p in counts.items())
    steps = []
    if bound := random.choice([None, None, None, ("min2", max), ("max2", min)]):
        text += bound[0]
        steps.append(lambda dice: [bound[1](die, 2) for die in dice])
    n = random.randint(1, 3)
    keeps = {f"kh{n}": slice(-n, None), f"kl{n}": slice(n), f"dl{n}": slice(n, None)}
    keeps |= {f"dh{n}": slice(-n), "dl1dh1": slice(1, -1)}
    if keep := random.choice(["", "", "", *keeps]):
        text += keep
        steps.append(lambda dice: sorted(dice)[keeps[keep]])
    text = f"{count}{random.choice('dDдДкwW')}{sides}{text}"
    if random.random() < 0.3:
        sign, against = random.choice(list(SIGNS)), random.randint(0, 4)
        text = f"count(({text}) {sign} {against})"
        steps.append(lambda dice: [SIGNS[sign](die, against) for die in dice])

    def total(dice):
        for step in steps:
            dice = step(dice)
        return sum(dice)

    return text, combined(total, pools)


def expression(random, depth=2):
    """Raises `ZeroDivisionError` if it can divide by zero."""
    kind = random.choice(["throw", "throw", "number"] + ["operator", "operator", "other"] * depth)
    if kind == "number":
        number = random.randint(-3, 6)
        return str(number), {number: 1}
    if kind == "throw":
        return throw(random)
    (a, first), (b, second) = expression(random, depth - 1), expression(random, depth - 1)
    if kind == "operator":
        sign = random.choice(list(OPERATORS | SIGNS))
        apply = (OPERATORS | SIGNS)[sign]
        return f"(({a}) {sign} ({b}))", combined(lambda x, y: int(apply(x, y)), first, second)
    forms = {
        f"min({a}, {b})": min,
        f"max({a}; {b})": max,
        f"abs({a}) - -({b})": lambda x, y: abs(x) + y,
        f"if({a}, {b}, 7)": lambda x, y: y if x else 7,
        f"choose({a}, 5, {b}, -1)": lambda x, y: 5 if x < 2 else y if x == 2 else -1,
        f"(({a}) and not ({b}))": lambda x, y: int(bool(x) and not y),
        f"or({a}, {b})": lambda x, y: int(bool(x or y)),
    }
    text = random.choice(list(forms))
    return f"({text})", combined(forms[text], first, second)
