# Most runs begin with a search. Its libraries load in another process while this one loads its own and plans.

import os
from pathlib import Path

from puzzletables.pipeline.run import snakemake_state
from puzzletables.pipeline.run.commands import SOCKET
from puzzletables.pipeline.run.preloading import preload

ROOT = Path(workflow.basedir).resolve()

os.environ.pop(SOCKET, None)  # a cluster's job inherits it, and must do its work itself
if snakemake_state.may_run_jobs(workflow):
    preload(ROOT / "scripts" / "placement_search.py", ROOT / "scripts" / "placement_tables.py")
