"""Formulas as text, as in docs/reference/formulas.md. A polynomial is its coefficients, the constant first."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

Polynomial = Sequence[Fraction]


def _sum(parts: Iterable[tuple[int, str]]) -> str:
    """Of whole multiples of symbols. The symbol of a constant is empty."""
    text = ""
    for factor, symbol in parts:
        if factor:
            product = symbol if symbol and abs(factor) == 1 else f"{abs(factor)}*{symbol}".removesuffix("*")
            text += (f" - {product}" if factor < 0 else f" + {product}") if text else "-" * (factor < 0) + product
    return text or "0"


def _polynomial(polynomial: Polynomial) -> str:
    denominator = lcm(*(one.denominator for one in polynomial))
    powers = ["", "n", *(f"n^{power}" for power in range(2, len(polynomial)))]
    parts = [(int(one * denominator), power) for one, power in zip(polynomial, powers, strict=False) if one]
    numerator = _sum(reversed(parts))
    if denominator == 1:
        return numerator
    return f"({numerator})/{denominator}" if len(parts) > 1 else f"{numerator}/{denominator}"


def quasi_polynomial_text(by_residue: Sequence[Polynomial]) -> str:
    """Polynomials that differ by constants less than 1 apart are, at whole values, the floor of the greatest."""
    if len(by_residue) == 1:
        return f"a(n) = {_polynomial(by_residue[0])}"
    least, greatest = min(by_residue, key=lambda one: one[0]), max(by_residue, key=lambda one: one[0])
    if all(one[1:] == greatest[1:] for one in by_residue) and greatest[0] - least[0] < 1:
        return f"a(n) = floor({_polynomial(greatest)})"
    cases = (f"{_polynomial(one)} if n mod {len(by_residue)} = {residue}" for residue, one in enumerate(by_residue))
    return f"a(n) = {'; '.join(cases)}"


def recurrence_text(coefficients: Sequence[int]) -> str:
    return f"a(n) = {_sum((one, f'a(n-{back})') for back, one in enumerate(coefficients, start=1))}"
