"""`puzzletables run`. All but `--help` is for Snakemake to parse."""

from collections.abc import Sequence

HELP = """\
usage: puzzletables run [TARGET ...] [OPTION ...]

Compute and check the tables in ./results. Only what is missing or stale is
made, so the same command goes on after an interruption.

targets:
  (none)                  everything, with results/report.html
  magic  distances  first_moves  placements  polygons  sets
                          the tables on one subject, with their checks
  certificates            proofs that no placement is better
  article                 tables and figures for print, and the report
  results/FILE            one file

options:
  -c, --cores N           jobs at a time (default: all cores)
  --configfile FILE ...   settings to lay over the default ones
  --config KEY=VALUE ...  the same, without a file
  -d, --directory DIR     work in DIR
  -n, --dry-run           show what would run
  -k, --keep-going        after a failure, finish the other jobs
  --verbose               Snakemake's own output; twice, its debugging too
Any other option goes to Snakemake: see `snakemake --help`.

examples:
  puzzletables run --configfile config/quick.yaml
  puzzletables run first_moves --config 'first_moves={sides: 1-100}'
  puzzletables run --profile workflow/profiles/slurm"""


def run(arguments: Sequence[str]) -> int:
    if {"-h", "--help"}.intersection(arguments):
        print(HELP)
        return 0
    from puzzletables.pipeline.run.launch import launch

    launch(arguments)
