# The table of contents. `snakemake --cores 8` makes everything; `snakemake FAMILY` makes and checks one family.

from snakemake.utils import min_version

min_version("9.20")


report: "workflow/report/workflow.rst"


include: "workflow/rules/start.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/magic.smk"
include: "workflow/rules/distances.smk"
include: "workflow/rules/first_moves.smk"
include: "workflow/rules/certificates.smk"
include: "workflow/rules/placements.smk"
include: "workflow/rules/polygons.smk"
include: "workflow/rules/sets.smk"
include: "workflow/rules/conjectures.smk"
include: "workflow/rules/verification.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/exports.smk"
include: "workflow/rules/article.smk"
include: "workflow/rules/records.smk"


rule all:
    default_target: True
    input:
        PRODUCTS,
    localrule: True


include: "workflow/rules/freshness.smk"
