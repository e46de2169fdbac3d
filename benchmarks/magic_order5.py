"""CPU seconds to count the magic and semi-magic squares of order 5 on one core, compilation apart."""

from puzzletables.compiled.clock import compile_seconds, work_seconds
from puzzletables.families.magic.by_series import count_by_series
from puzzletables.families.magic.lines import class_size


def main() -> None:
    began = work_seconds()
    classes = {kind: total // class_size(5) for kind, total in count_by_series(5).items()}
    seconds = work_seconds() - began
    print(f"order 5: {classes['magic']:,} magic classes, {classes['semi_magic']:,} semi-magic")
    print(f"{seconds:.2f} CPU s of work, {compile_seconds():.2f} compiling or loading kernels")


if __name__ == "__main__":
    main()
