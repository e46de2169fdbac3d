# What must be made again. Content decides that, and Snakemake's dates and records have no say.

from puzzletables.pipeline.run.made import spare_logs
from puzzletables.pipeline.run.planning import cancel_timers, plan_run
from puzzletables.pipeline.run.progress import show_progress

SWITCHED_OFF = [] if SETTINGS.article.is_wanted else ARTICLE_RULES

snakemake_state.before_planning(
    workflow, lambda is_real: plan_run(workflow, PLAN, list(map(findings, FAMILIES)), BUDGETS, SWITCHED_OFF, is_real)
)


onstart:
    jobs = snakemake_state.coming_jobs(workflow)
    spare_logs(log for _, log, _ in jobs)
    show_progress(PLAN.shards)
    preload(*(ROOT / "scripts" / f"{script}.py" for script, _, is_local in reversed(jobs) if is_local))


onsuccess:
    PLAN.end()
    cancel_timers()
    left_out = Path(rules.article_figures.output.captions).with_name(LEFT_OUT)
    if str(left_out) in PLAN.files_of("article_figures"):
        for line in left_out.read_text(encoding="utf-8").splitlines():
            logger.warning(f"warning: {line}")
