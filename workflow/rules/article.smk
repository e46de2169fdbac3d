# Tables, figures and the report, made from the checked Parquet tables alone: the run's, or those of the records.

from puzzletables.publish.language import CATALOGUES
from puzzletables.publish.settings import LEFT_OUT

ARTICLE_RESOURCES = copies("resources/published/*.json") + (content("resources/records/**/*") if FROM_RECORDS else "")
TRANSLATION = content(f"{SETTINGS.article.language}.po", CATALOGUES)
ARTICLE_RESOURCES += TRANSLATION
ARTICLE_COLUMNS = of_the_run("grades", "sequences", "placements", "magic_estimates", "first_moves", "polygons")
REPORT_TEMPLATES = content("*", module_path("puzzletables.publish.report.page").with_name("templates"))


rule article_tables:
    input:
        ARTICLE_COLUMNS,
    output:
        list="results/findings/article_tables.json",
    log:
        "results/logs/article/tables.log",
    localrule: True
    params:
        code=code("article_tables"),
        sources=ARTICLE_RESOURCES,
        settings=packed(SETTINGS.article, include={"tables", "source", "language"}),
        folder=lambda _: "results/article/tables",
        only=one_file,
    shell:
        "job {log} article_tables --settings {params.settings:q} --folder {params.folder} --list {output} --only={params.only:q}"


use rule article_tables as article_table with:
    input:
        lambda w: of_the_families(needs.for_table(SETTINGS.article, w.name)),
        after=[] if FROM_RECORDS else [VERIFIED],
    output:
        report("results/article/tables/{name}", caption="../report/table.rst", category="Tables"),
    log:
        "results/logs/article/tables/{name}.log",


rule article_numbers:
    input:
        ARTICLE_COLUMNS,
    output:
        latex=report("results/article/numbers.tex", caption="../report/numbers.rst", category="Numbers for prose"),
        typst=report("results/article/numbers.typ", caption="../report/numbers.rst", category="Numbers for prose"),
    log:
        "results/logs/article/numbers.log",
    localrule: True
    params:
        code=code("article_numbers") + TRANSLATION,
        sources=ARTICLE_RESOURCES,
        settings=packed(SETTINGS.article, include={"source", "language"}),
    shell:
        "job {log} article_numbers --settings {params.settings:q} --latex {output.latex}"
        " --parts article_numbers --code {params.code} --threads 1"


rule article_figures:
    input:
        ARTICLE_COLUMNS,
        of_the_run("solutions", "coverage", "rooks_and_bishops", "distances", "magic_squares", "polygon_labellings"),
    output:
        captions="results/article/figures/captions.json",
    log:
        "results/logs/article/figures.log",
    threads: 4
    resources:
        mem_mb=800,
        runtime=20,
    params:
        code=code("article_figures") + TRANSLATION,
        sources=ARTICLE_RESOURCES,
        settings=packed(SETTINGS.article, exclude={"tables"}),
        folder=lambda _: "results/article/figures",
        only=one_file,
    shell:
        "job {log} article_figures --settings {params.settings:q} --folder {params.folder} --only={params.only:q}"
        " --parts article_figures --code {params.code} --threads {threads}"


use rule article_figures as article_figure with:
    input:
        lambda w: of_the_families(needs.for_figure(SETTINGS.article, w.name)),
        after=[] if FROM_RECORDS else [VERIFIED],
    output:
        report("results/article/figures/{name}", caption="../report/figure.rst", category="Figures"),
    log:
        "results/logs/article/figures/{name}.log",


rule report_catalogue:
    input:
        ARTICLE_COLUMNS,
        of_the_run("conjectures", "term_grades"),
    output:
        "results/findings/report_catalogue.json",
    log:
        "results/logs/article/catalogue.log",
    localrule: True
    params:
        code=code("report_catalogue"),
        sources=ARTICLE_RESOURCES,
        templates=REPORT_TEMPLATES,
        source=SETTINGS.article.source,
    shell:
        "job {log} report_catalogue --source {params.source} --catalogue {output}"


rule article_report:
    input:
        ARTICLE_COLUMNS,
        of_the_run("checks", "claims"),
        [] if FROM_RECORDS else rules.verify.output.unchecked,
        rules.article_tables.output,
        captions=rules.article_figures.output.captions,
        catalogue=rules.report_catalogue.output,
    output:
        page=report("results/report.html", caption="../report/page.rst", category="Report"),
    log:
        "results/logs/article/report.log",
    localrule: True
    params:
        code=code("article_report"),
        sources=ARTICLE_RESOURCES,
        citations=content("resources/sources/*.json"),
        templates=REPORT_TEMPLATES,
        settings=packed(SETTINGS.article, include={"tables", "source", "language"}),
    shell:
        "job {log} article_report --settings {params.settings:q} --captions {input.captions}"
        " --catalogue {input.catalogue} --report {output.page}"


ARTICLE_RULES = ["article_tables", "article_numbers", "article_figures", "report_catalogue", "article_report"]
ARTICLE_PRODUCTS = [path for name in ARTICLE_RULES for path in getattr(rules, name).output]
PRODUCTS += ARTICLE_PRODUCTS if SETTINGS.article.is_wanted else []
