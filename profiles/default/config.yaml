# Snakemake reads this by itself. docs/reference/workflow.md has the reasons.
nolock: true # a run holds a lock of its own, which dies with it
ignore-incomplete: true # every file appears whole or not at all
scheduler: greedy # the integer programme costs more than most of our jobs
