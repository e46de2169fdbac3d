# Formulas that fit the sequences. No search reads them.


rule conjectures:
    input:
        tables("sequences"),
        PASSED,
    output:
        tables("conjectures"),
    log:
        "results/logs/conjectures.log",
    localrule: True
    params:
        code=code("conjectures"),
    shell:
        "job {log} conjectures --parts conjectures --code {params.code} --threads 1"


PRODUCTS += rules.conjectures.output
