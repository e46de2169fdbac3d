"""The manual: its links lead somewhere, its generated parts are current, and its examples run.

In a `console` block a command follows `$ `, and under it stands what it prints, with ... for any text. `$ cat FILE`
writes the file if there is none. An `sh` block has commands alone. A command that fails says `# exit 1` or `# exit 2`.
"""

import contextlib
import doctest
import io
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from markdown_it import MarkdownIt

import puzzletables
from puzzletables.cli import _parser, main
from puzzletables.pipeline.config.layers import Settings, load_settings
from puzzletables.reference.published import Entry
from workflows import ROOT, run

FOLDERS = ("config", "docs", "proofs", "resources")
BELOW = [page for folder in FOLDERS for page in (ROOT / folder).rglob("*.md") if ".lake" not in page.parts]
PAGES = sorted([*ROOT.glob("*.md"), ROOT / "results/README.md", *BELOW])
FOR_USERS = [page for page in PAGES if page.name != "architecture.md"]
"""The examples of that page extend the source, and test_new_definitions.py runs them."""
MARKDOWN = MarkdownIt("commonmark").enable("table")
GENERATOR = runpy.run_path(str(ROOT / "docs" / "make_pages.py"))


def name(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@cache
def tokens(page):
    return MARKDOWN.parse(text_of(page))


def blocks(page):
    return [(one.info, one.content) for one in tokens(page) if one.type == "fence"]


def links(text):
    """Those of Markdown and of HTML, images included."""
    found = re.findall(r'<(?:a|img)\b[^>]*?\b(?:href|src)="([^"]*)"', MARKDOWN.render(text))
    return [unquote(link) for link in found if not link.startswith(("http:", "https:"))]


def anchors(page):
    """As GitHub makes them from the headings."""
    found, parsed = [], tokens(page)
    for heading in (parsed[i + 1] for i, one in enumerate(parsed) if one.type == "heading_open"):
        anchor = re.sub(r"[^\w\- ]", "", "".join(one.content for one in heading.children).lower()).replace(" ", "-")
        found.append(f"{anchor}-{found.count(anchor)}" if anchor in found else anchor)
    return found


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or (target.suffix == ".md" and anchor in anchors(target)))


def test_broken_links_are_found():
    text = '[a](README.md#limits) [b](README.md#none) ![c](none.svg) <img src="none.png"> [d](#none) `[e](code)`'
    broken = [link for link in links(text) if not leads_somewhere(ROOT / "README.md", link)]
    assert broken == ["README.md#none", "none.svg", "none.png", "#none"]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    assert [link for link in links(text_of(page)) if not leads_somewhere(page, link)] == []


def test_the_pages_that_files_name_exist():
    folders = (*FOLDERS, ".ci", "benchmarks", "profiles", "requirements", "scripts", "src", "tests", "workflow")
    files = [*ROOT.iterdir(), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    suffixes = ("", ".html", ".js", ".lean", ".md", ".py", ".smk", ".toml", ".yaml")
    named = {
        (name(path), page)
        for path in files
        if path.suffix in suffixes and path.is_file() and not {".lake", "fixtures"}.intersection(path.parts)
        for page in re.findall(
            rf"(?<![\w/])(?:{'|'.join(FOLDERS)})/[\w/-]+\.(?:md(?:#[\w-]+)?|py)\b", path.read_text("utf-8", "replace")
        )
    }
    assert ("Makefile", "docs/guides/install.md") in named
    assert sorted(one for one in named if not leads_somewhere(ROOT / "README.md", one[1])) == []


def test_the_index_lists_every_guide_and_reference_page():
    listed = {ROOT / "docs" / link for link in links(text_of("docs/README.md"))}
    assert {*ROOT.glob("docs/guides/*.md"), *ROOT.glob("docs/reference/*.md")} - listed == set()


def test_the_readme_is_short():
    assert len(text_of("README.md").split()) <= 700


def test_the_wheels_description_has_no_link_into_the_checkout():
    builder = WheelBuilder(str(ROOT))
    description = builder.config.core_metadata_constructor(builder.metadata).partition("\n\n")[2]
    assert "puzzletables" in description
    assert links(description) == []


@pytest.mark.parametrize("page", sorted(GENERATOR["PAGES"]), ids=name)
def test_the_generated_parts_are_current(page):
    assert GENERATOR["renewed"](page) == text_of(page), "run python docs/make_pages.py"
    assert "TODO" not in text_of(page)


def test_every_generated_part_stands_on_a_page():
    parts = {one[1:3] for page in GENERATOR["PAGES"] for one in GENERATOR["PART"].findall(text_of(page))}
    assert {writer for writer, _ in parts} == set(GENERATOR["WRITERS"])
    assert {section for writer, section in parts if writer == "keys"} == set(Settings.model_fields)
    assert "generated: totals" in text_of("README.md")


def test_a_published_entry_ends_at_our_first_gap():
    odd = Entry("A000001", "name", "", "", "", offset=0, terms=(), step=2, shift=-1)
    assert [GENERATOR["our_end"](odd, sides, 1) for sides in ({1, 2, 3, 5, 9}, {3, 5}, set())] == [3, -1, -1]


def agrees(shown, printed):
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)


@pytest.mark.marathon
def test_the_manual_knows_the_default_run(tmp_path):
    printed = run(tmp_path)
    assert GENERATOR["default_run"](tmp_path / "results") == GENERATOR["DEFAULT_RUN"].read_text()
    assert agrees(dict(commands_of(ROOT / "docs/guides/running.md"))["snakemake --cores 8"], printed), printed


NOT_RUN = {
    "the network": r"pip |git |micromamba |source \.venv|puzzletables oeis refresh(?! --from)",
    "a cluster": r".*--profile ",
    "a long run": r"make\b|lake |snakemake |python (benchmarks|docs)/|puzzletables run (?!first_moves|.*--dry-run)"
    r"|puzzletables check (--records|.*13xn)",
    "the output of a long run": r"puzzletables records merge ",
}
"""What the commands need that are only parsed."""
READ_A_RUN = ["README.md", *(f"docs/guides/{one}.md" for one in ("article", "checking", "loading"))]
"""The pages whose examples start in the folder of a finished run."""
QUICK = ["README.md", "docs/guides/loading.md"]


def commands_in(language, block):
    """Each command with what the page shows of its output, or None where it shows nothing."""
    if language == "console":
        return [example.partition("\n")[::2] for example in re.split(r"(?m)^\$ ", block)[1:]]
    return [(line, None) for line in block.splitlines() if line] if language == "sh" else []


def commands_of(page):
    return [example for block in blocks(page) for example in commands_in(*block)]


def is_run(command):
    return not any(re.match(pattern, command) for pattern in NOT_RUN.values())


def test_the_guides_show_every_command_and_python_name():
    guides = list(ROOT.glob("docs/guides/*.md"))
    shown = "\n".join(command for page in guides for command, _ in commands_of(page))
    commands = re.findall(r"(?m)^## `(.*)`", text_of("docs/reference/commands.md"))
    assert {"puzzletables run", "puzzletables magic make"} <= set(commands)
    assert [command for command in commands if command not in shown] == []
    code = "".join(block for page in guides for language, block in blocks(page) if language == "pycon")
    assert [one for one in puzzletables.__all__ if not re.search(rf"puzzletables\.{one}\b", code)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if not all(is_run(c) for c, _ in commands_of(page))], ids=name)
def test_the_commands_that_are_not_run_are_well_formed(page):
    for words in (shlex.split(command, comments=True) for command, _ in commands_of(page) if not is_run(command)):
        if words[0] == "make":
            assert all("=" in word or f"\n{word}:" in text_of("Makefile") for word in words[1:])
        elif words[0] == "python":
            assert (ROOT / words[1]).exists()
        elif words[0] == "puzzletables" and words[1] != "run":
            assert _parser().parse_args(words[1:]).command
        elif "--config" in words:
            key, _, value = words[words.index("--config") + 1].partition("=")
            assert load_settings(ROOT, values={key: yaml.load(value, yaml.BaseLoader)})


@pytest.mark.parametrize("page", [page for page in FOR_USERS if "yaml" in dict(blocks(page))], ids=name)
def test_the_configs_are_valid(page, tmp_path):
    for config in (block for language, block in blocks(page) if language == "yaml"):
        (tmp_path / "mine.yaml").write_text(config, encoding="utf-8")
        assert load_settings(ROOT, [tmp_path / "mine.yaml"])


def executed(command):
    """The exit status and all that is printed. A plain command of ours is spared the start of a new process."""
    words = shlex.split(command, comments=True)
    if words[0] != "puzzletables" or {"run", "--cores", "--version", "|", ">", "<", "&&"}.intersection(words):
        done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        return done.returncode, done.stdout
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        status = main(words[1:])
    return status, output.buffer.getvalue().decode()


def faults_of(language, block, names):
    if language == "python":
        exec(block, names)
    elif language == "pycon":
        test, report = doctest.DocTestParser().get_doctest(block, names, "example", None, 0), []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        runner.run(test, out=report.append, clear_globs=False)
        names.update(test.globs)
        yield from report
    for command, shown in commands_in(language, block):
        if shown and (file := re.fullmatch(r"cat ([\w.]+)", command)) and not os.path.exists(file[1]):
            Path(file[1]).write_text(shown, encoding="utf-8")
        elif is_run(command):
            status, printed = executed(command)
            expected = sum(map(int, re.findall(r"# exit (\d)", command)))
            if status != expected or "Traceback" in printed or not (shown is None or agrees(shown, printed)):
                yield f"$ {command}  (exit {status})\n{printed}"


def test_wrong_examples_are_found():
    for block in (
        ("console", "$ puzzletables lucas 1 3 5\n1 2 3\n"),
        ("sh", "puzzletables lucas 1 2 3\n"),
        ("pycon", ">>> 1 + 1\n3\n"),
    ):
        assert list(faults_of(*block, {}))


def with_examples():
    for page in FOR_USERS:
        has_python = {"python", "pycon"}.intersection(dict(blocks(page)))
        if has_python or any(is_run(command) for command, _ in commands_of(page)):
            marks = [pytest.mark.slow] * (name(page) not in QUICK) + [pytest.mark.workflow] * (name(page) in READ_A_RUN)
            yield pytest.param(page, id=name(page), marks=marks)


@pytest.mark.parametrize("page", list(with_examples()))
def test_the_examples_print_what_their_page_shows(page, request, tmp_path, monkeypatch):
    if name(page) in READ_A_RUN:
        shutil.copytree(request.getfixturevalue("quick_run") / "results", tmp_path / "results")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    faults = [fault for block in blocks(page) for fault in faults_of(*block, names)]
    assert not faults, "\n".join(faults)
