"""All that we use of Snakemake beyond its documented interfaces. docs/reference/workflow.md lists the names.

It is one hook, since Snakemake learns its targets only after it has read the Snakefile, and offers nothing between
that and its plan. pyproject.toml admits only versions with which tests/workflow/test_snakemake_state.py has passed.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from puzzletables.core.errors import InputError
from puzzletables.core.fingerprint import digest
from puzzletables.pipeline.run.freshness import Plan, Step

Workflow = Any


def require_main_workflow(workflow: Workflow, folder: Path) -> None:
    """`folder` is that of our Snakefile."""
    if not workflow.modifier.is_main_snakefile() or folder.resolve() != Path(workflow.basedir).resolve():
        raise InputError(
            "puzzletables cannot be a `module` or an `include` of another workflow, because it owns its working folder "
            'and decides by itself what to make again. Give it a rule: shell: "puzzletables run --directory puzzles"'
        )


def config_layers(workflow: Workflow) -> tuple[list[Path], dict[str, Any]]:
    """The files of `--configfile`, and the values of `--config`."""
    return list(map(Path, workflow.config_settings.configfiles)), workflow.config_settings.config


def is_quiet(workflow: Workflow) -> bool:
    return bool(workflow.output_settings.quiet)


def is_dry_run(workflow: Workflow) -> bool:
    return workflow.output_settings.dryrun


def may_run_jobs(workflow: Workflow) -> bool:
    return workflow.is_main_process and not is_dry_run(workflow)


def before_planning(workflow: Workflow, action: Callable[[bool], None]) -> None:
    """The action is told whether jobs will run. A cluster's job, which reads the Snakefile again, goes without it."""
    prepare = workflow._prepare_dag

    def prepare_and_act(*arguments: Any, **options: Any) -> None:
        prepare(*arguments, **options)
        if workflow.is_main_process and not workflow.touch:
            action(workflow.executor_plugin is not None and not is_dry_run(workflow))

    workflow._prepare_dag = prepare_and_act


def _files(given: Iterable[Any], wildcards: object) -> tuple[str, ...]:
    return tuple(map(str, chain(*(one(wildcards) if callable(one) else [one] for one in given))))


def _step(rule: Any, file: str = "", part_of: Step | None = None) -> Step:
    wildcards = SimpleNamespace(name=os.path.relpath(file, part_of.folder)) if part_of else None
    params = {name: given(wildcards) if callable(given) else given for name, given in rule.params.items()}
    kept, after = tuple(params.pop("kept", ())), _files(getattr(rule.input, "after", ()), wildcards)
    inputs = tuple(name for name in _files(rule.input, wildcards) if name not in after)
    outputs, folder = ((file,), "") if file else (_files(rule.output, None), params.get("folder", ""))
    return Step(file or rule.name, digest([rule.shellcmd, params]), inputs, outputs, kept, after, folder, part_of)


def steps(workflow: Workflow, targets: Iterable[str]) -> list[Step]:
    """One for each rule that makes no shard. A rule for any one file of a folder has one for each that is a target."""
    rules = [rule for rule in workflow.rules if "shard" not in dict(rule.output.items())]
    whole = [_step(rule) for rule in rules if not any("{" in name for name in rule.output)]
    by_folder, named = {step.folder: step for step in whole}, {name for step in whole for name in step.outputs}
    patterns = {pattern.removesuffix("/{name}"): rule for rule in rules for pattern in rule.output if "{" in pattern}
    single = (
        _step(rule, file, by_folder[folder])
        for file in sorted(set(targets) - named)
        for folder, rule in patterns.items()
        if file.startswith(f"{folder}/")
    )
    return [*whole, *single]


def targets(workflow: Workflow) -> set[str]:
    """The rules and files asked for, in any of Snakemake's ways."""
    return {*(rule.name for rule in workflow.dag.targetrules), *map(os.path.relpath, workflow.dag.targetfiles)}


def unknown(workflow: Workflow, names: Iterable[str]) -> Iterator[str]:
    """Those that are neither a rule nor a file that one makes."""
    return (name for name in names if not any(rule.name == name or rule.is_producer(name) for rule in workflow.rules))


def forced(workflow: Workflow, files: Mapping[str, str]) -> set[str]:
    """The steps and shards that the user wants made again. `files` says which of them each file belongs to."""
    named, rules = set(map(os.path.relpath, workflow.dag.forcefiles)), workflow.dag.forcerules
    return {name for file, name in files.items() if file in named or any(rule.is_producer(file) for rule in rules)}


def follow(workflow: Workflow, plan: Plan, wanted: set[str]) -> None:
    """Have Snakemake bring `wanted` about, by the plan and whatever its own dates and records say.

    This is what the options `--forcerun` and `--allowed-rules` do. A missing shard is made when a step asks for it.
    """
    dag, rules = workflow.dag, {rule.name: rule for rule in workflow.rules}
    dag.targetrules, dag.targetfiles = {rules[name] for name in wanted & rules.keys()}, wanted - rules.keys()
    dag.forcefiles |= {*plan.unusable, *(step.outputs[0] for step in plan.stale if step in plan.needed)}
    files = dag.forcefiles | (dag.targetfiles - {name for step in plan.needed for name in step.outputs})
    dag.rules_allowed_for_needrun = {
        name
        for name, rule in rules.items()
        if not rule.output or rule in dag.forcerules or any(map(rule.is_producer, files))
    }


def coming_jobs(workflow: Workflow) -> list[tuple[str, str, bool]]:
    """The script and the log of each job that is about to run, and whether it runs on this machine."""
    return [(job.rule.shellcmd.split()[2], job.log[0], job.is_local) for job in workflow.dag.needrun_jobs() if job.log]
