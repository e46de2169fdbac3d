# puzzletables run --profile workflow/profiles/slurm --configfile config/frontier.yaml
# Needs snakemake-executor-plugin-slurm, and a working folder and environment that all nodes share. See docs/guides/cluster.md.
# Add --default-resources slurm_partition=NAME slurm_account=NAME where the cluster wants them,
# and --resources max_runtime=MINUTES where a job may not ask for 12 hours.
executor: puzzletables # the Slurm plugin, with our own grouping of jobs and watch over them
max-threads: 1
jobs: 1000
local-cores: 2
retries: 2 # after a failure or `scancel`; running out of time and pre-emption do not count
keep-going: true
latency-wait: 60
seconds-between-status-checks: 30
slurm-status-command: squeue # works without Slurm's accounting database
default-resources:
  mem_mb: 1000
  runtime: 30
