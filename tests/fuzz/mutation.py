"""Changes of whole words and lines, which get further into a parser than changes of bytes."""

import re

_WORD = re.compile(rb"[\w.?]+|.", re.DOTALL)
_NUMBERS = [b"0", b"1", b"2", b"3", b"9", b"-1", b"0.5", b"0.001", b"255", b"1e308", b"1e-320", b"nan", b"inf"]
_NUMBERS += [str(number).encode() for number in (2**31, 10**9, 10**12, 10**14, 2**63, 10**400)]
_OTHERS = [
    b"",
    b"null",
    b"true",
    b'""',
    b"[]",
    b"{}",
    b"[" * 2000,
    b"0x" + b"f" * 4000,
    b"\\ud800",
    b"\\u0000",
    b"\xff",
]


def mutated(data, seeds, random):
    if random.random() < 0.3:
        parts, strangers = data.splitlines(keepends=True), random.choice(seeds).splitlines(keepends=True)
    else:
        parts, strangers = _WORD.findall(data), _WORD.findall(random.choice(seeds))
    if not parts:
        return random.choice(seeds)
    numbers = [place for place, part in enumerate(parts) if part.replace(b".", b"").isdigit()]
    place = random.randrange(len(parts))
    match random.randrange(7):
        case 0 | 1 if numbers:
            parts[random.choice(numbers)] = random.choice(_NUMBERS)
        case 2:
            parts[place] = random.choice(_OTHERS)
        case 3:
            del parts[place : place + random.randint(1, 3)]
        case 4:  # a long run shows a parser that is slow by the square of it
            parts[place:place] = parts[place : place + random.randint(1, 3)] * random.choice([1] * 8 + [30, 9000])
        case 5:
            parts.insert(place, random.choice(strangers))
        case _:
            parts[place] = random.choice(strangers)
    return b"".join(parts)[:60_000]
