# The tables in the formats that others read: b-files for the OEIS, and a data package.


rule bfiles:
    input:
        tables("sequences", "term_grades"),
    output:
        "results/bfiles/summary.md",
    log:
        "results/logs/bfiles.log",
    localrule: True
    params:
        code=code("bfiles"),
        published=copies("resources/published/*.json"),
        folder=lambda _: "results/bfiles",
        only=one_file,
    shell:
        "job {log} bfiles --folder {params.folder} --only={params.only:q}"


use rule bfiles as bfile with:
    input:
        lambda w: of_families(needs.for_bfile(ROOT / "resources", w.name)),
        after=[VERIFIED],
    output:
        "results/bfiles/{name}",
    log:
        "results/logs/bfiles/{name}.log",


rule datapackage:
    input:
        [path for path in PRODUCTS if path.endswith(".parquet")],
    output:
        "results/datapackage.json",
    log:
        "results/logs/datapackage.log",
    localrule: True
    params:
        code=code("datapackage"),
    shell:
        "job {log} datapackage --package {output}"


PRODUCTS += [*rules.bfiles.output, *rules.datapackage.output]
