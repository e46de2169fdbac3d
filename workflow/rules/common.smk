# The settings of the run, and the few helpers that every rule file uses.

import gc
import json

from puzzletables.core.fingerprint import TABLES, digest, fingerprint, module_path
from puzzletables.engine.tasks import runs_of_sides
from puzzletables.families import index
from puzzletables.families.placements.plan import budgets
from puzzletables.pipeline.config.layers import load_settings
from puzzletables.pipeline.run.commands import job_function
from puzzletables.pipeline.run.freshness import Plan
from puzzletables.pipeline.run.planning import refusing
from puzzletables.pipeline.slurm.submissions import FIRST_MINUTES, PROGRESS, SNAKEMAKE_MB
from puzzletables.publish import needs
from puzzletables.reference.published import REFRESHED

gc.set_threshold(100_000)  # the plan makes many objects and keeps them, so looking for cycles is time lost

# The files are read again here because Snakemake's own reading hides duplicate keys and turns 1:30 into 90.
with refusing():
    snakemake_state.require_main_workflow(workflow, Path(workflow.snakefile).parents[2])
    SETTINGS = load_settings(ROOT, *snakemake_state.config_layers(workflow))

shell.prefix(job_function(ROOT).replace("{", "{{").replace("}", "}}"))

FAMILIES = {family.name: [table.name for table in family.tables] for family in index.FAMILIES}
PRODUCTS = []  # what a full run makes
PLAN = Plan()  # what this run has to make; freshness.smk fills it in once the targets are known
SHARDS = []  # the sealed results of costly jobs, kept whatever the config becomes
BUDGETS = budgets(SETTINGS.placements)  # CPU seconds for each row
FROM_RECORDS = SETTINGS.article.source == "records"
PASSED = "results/findings/checks.passed"  # exists only while every comparison agrees
VERIFIED = "results/findings/at_hand.passed"  # and this while `puzzletables check` passes the families at hand


def code(scripts, *modules, without=()):
    """A hash of scripts and all they use. In `params` or a path, it makes an edit rerun the job."""
    names = [scripts] if isinstance(scripts, str) else scripts
    return fingerprint(
        *(ROOT / "scripts" / f"{name}.py" for name in names), *map(module_path, modules), without=without
    )


def shard_code(scripts, modules=()):
    """The same for a shard whose name has the definitions of its own boards, pieces and problems."""
    return code(scripts, *modules, without=TABLES)


def content(pattern, folder=ROOT):
    """A hash of the project's files that match."""
    return digest([(path.name, path.read_bytes()) for path in sorted(folder.glob(pattern)) if path.is_file()])


def copies(pattern):
    """The same for files that hold published terms, with what `oeis refresh` left in the working folder."""
    return content(pattern) + content(str(REFRESHED), Path.cwd())


def pack(value):
    """Plain data as one argument."""
    return json.dumps(value, separators=(",", ":"))


def packed(section, **keys):
    """Settings as a param. It is a function, since Snakemake takes the braces of a plain one for wildcards."""
    text = pack(section.as_typed(**keys))
    return lambda _: text


def tables(*names):
    return [f"results/tables/{name}.parquet" for name in names]


def of_the_run(*names):
    """The tables that the article is made from, unless it is made from the records."""
    return [] if FROM_RECORDS else tables(*names)


def findings(family):
    return f"results/findings/{family}.json"


def one_file(wildcards):
    """Of a folder, if the rule is the one that makes a single file there."""
    return getattr(wildcards, "name", "")


def of_families(names):
    """What a single published file is made from. It reads `sequences` too, but only these families' terms there."""
    return [path for name in sorted(names) for path in (findings(name), *tables(*FAMILIES[name]))]


def of_the_families(names):
    """The same for a file of the article, unless that is made from the records."""
    return [] if FROM_RECORDS else of_families(names)


def budgets_of(search):
    return [BUDGETS[str(run[0].instance)] for run in runs_of_sides(search.tasks)]


def undated(wildcards, pattern, names):
    """Inputs that repeat no finished search: a start is seeded, and any hint gives the same answer.

    Snakemake overlooks a forced job whose inputs are all `ancient`, if it makes one of those too.
    """
    paths = expand(pattern, search=names)
    return paths if SEARCH_SHARD.format(**wildcards) in PLAN.unusable else list(map(ancient, paths))


def whole_job(script_mb=300):
    """The memory to ask for. A script that compiles kernels and holds little data takes under 300 MiB."""
    return script_mb + SNAKEMAKE_MB
