"""How far the records reach, and how their cost grew over the last sides: `python benchmarks/growth.py`.

One side's cost is a sawtooth: it peaks where the optimum steps up, and falls while the optimum stays level. So the
growth is that of the total time for all sides up to n, over a window that spans a few steps.
"""

from itertools import count, takewhile

from puzzletables.core.project import RESOURCES
from puzzletables.reference.records import origin, read_records

# (board, piece, problem, column, window), and a step if only its multiples are taken
TARGETS = {
    "W_min": ("triangle", "rook", "domination", "value", 24),
    "W_min, counted": ("triangle", "rook", "domination", "total", 8),
    "W_max, counted": ("triangle", "rook", "independence", "total", 6),
    "Independent rook domination, triangle": ("triangle", "rook", "independent_domination", "value", 13),
    "H_min, square": ("square", "queen", "domination", "value", 8),
    "H_min, square, even sides": ("square", "queen", "domination", "value", 16, 2),
    "H_min, square, counted": ("square", "queen", "domination", "total", 6),
    "Independent queen domination, square": ("square", "queen", "independent_domination", "value", 4),
    "H_min, triangle": ("triangle", "queen", "domination", "value", 3),
    "H_min, triangle, counted": ("triangle", "queen", "domination", "total", 4),
    "Knight domination, square": ("square", "knight", "domination", "value", 3),
    "Knight domination, triangle": ("triangle", "knight", "domination", "value", 3),
    "King domination, triangle": ("triangle", "king", "domination", "value", 6),
    "Independent queens, triangle": ("triangle", "queen", "independence", "value", 12),
    "n-queens, counted": ("square", "queen", "independence", "total", 1),
}


def duration(seconds: float) -> str:
    unit, size = next(one for one in (("h", 3600), ("min", 60), ("s", 0)) if seconds >= one[1])
    return f"{float(f'{seconds / (size or 1):.2g}'):,g} {unit}"


def main() -> None:
    records = read_records(RESOURCES, "placements")
    print("| Target | To side | CPU time | Growth per side |\n|---|--:|--:|--:|")
    for name, (board, piece, problem, column, window, *stepped) in TARGETS.items():
        step = max(stepped, default=1)
        rows = [row for row in records if (row["board"], row["piece"], row["problem"]) == (board, piece, problem)]
        seconds = {row["n"]: origin(row, column)["cpu_seconds"] for row in rows if row[column] is not None}
        for row in rows:  # the time of a run that also counted says nothing about the value alone
            if column == "value" and row["total"] is not None and origin(row, "total") == origin(row, "value"):
                seconds[row["n"]] = 0
        last = max(takewhile(seconds.__contains__, count(step, step)))
        earlier, spent = (sum(seconds[n] for n in range(step, end + 1, step)) for end in (last - window, last))
        print(f"| {name} | {last} | {duration(spent)} | {(spent / earlier) ** (1 / window):.2f}× |")


if __name__ == "__main__":
    main()
