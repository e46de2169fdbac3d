"""The shell function through which every rule runs its script."""

import shlex
import sys
from pathlib import Path

SECONDS, LATE = "PUZZLETABLES_SECONDS", "PUZZLETABLES_LATE"
"""Set on Slurm: the time after which a script is stopped, and the file that is then made to say so."""
SOCKET = "PUZZLETABLES_SOCKET"
"""Set by `preloading.py`, to say where it is reached."""
JOB_VARIABLES = {
    **dict.fromkeys(("POLARS_MAX_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1"),
    **dict.fromkeys(("PYTHONUTF8", "PYTHONSAFEPATH", "PUZZLETABLES_JOB"), "1"),
    # Otherwise glibc gives NumPy's arrays back to the system, only to ask for them again.
    **dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(32 << 20)),
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # its own clears huge pages, which takes longer than to read a table
}
LOG_HEADING = "The log of scripts/"


def job_function(root: Path) -> str:
    """Define `job LOG SCRIPT ARGUMENTS...`: run `scripts/SCRIPT.py` on one thread, and show its log if it fails.

    The log takes standard error; standard output is for the few lines that the user should see.
    The paths of Python and of the project stay out of the rules, so moving either reruns nothing.
    """
    paths = sys.executable, root / "scripts", Path(__file__).with_name("hand_over.py")
    python, scripts, hand_over = (shlex.quote(str(path)) for path in paths)
    return (
        f"set -euo pipefail; export {' '.join(map('='.join, JOB_VARIABLES.items()))}; "
        f'job() ( log=$1; script=$2; shift 2; echo "{LOG_HEADING}$script.py" > "$log"; start=({python}); '
        f'if [ "${{{SECONDS}:-}}" ]; then start=(timeout --foreground "${SECONDS}" {python}); '
        f'elif [ "${{{SOCKET}:-}}" ]; then start+=(-IS {hand_over} "${SOCKET}"); fi; '
        f'"${{start[@]}}" {scripts}/"$script.py" "$@" 2>> "$log" && exit; '
        f'[ $? = 124 ] && touch "${LATE}"; tail -n 40 "$log" >&2; exit 1 ); '
    )
