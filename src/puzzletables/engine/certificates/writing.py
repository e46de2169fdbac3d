"""The parts of a certificate's text that both searches write. docs/methods/certificates.md gives the format."""

from collections.abc import Iterable
from string import ascii_letters

from puzzletables.engine.instance import Instance

LETTERS = ascii_letters.swapcase()


def whole_text(instance: Instance, bound: int, steps: Iterable[str]) -> str:
    claim = f"certificate 2: {instance} {'holds' if instance.problem.maximising else 'needs'} {bound}"
    return "\n".join([claim, *steps, "end\n"])


def _in_letters(number: int) -> str:
    more, last = divmod(number, len(LETTERS))
    return (_in_letters(more) if more else "") + LETTERS[last]


def packed(terms: Iterable[tuple[int, int]]) -> str:
    """Each term is the number of a set and its weight. No set comes twice."""
    words, last = [], -1
    for number, weight in sorted(terms):
        if weight:
            words.append(f"{_in_letters(number - last - 1)}{weight}")
            last = number
    return "".join(words)
