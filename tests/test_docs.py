"""The manual's Python examples run, and its commands and links name what exists."""

import re

import click
import pytest
import yaml

import seqbench
from seqbench.baselines.catalogue import MODELS
from seqbench.baselines.settings import parse_settings
from seqbench.benchmarks.catalogue import find_task
from seqbench.cli.main import main
from seqbench.crawlers.sites import catalogue as sites
from seqbench.crawlers.sites import site
from tests.manual import DOCS, ROOT, blocks, commands
from tools import catalogue

PAGES = [*sorted(DOCS.glob("*.md")), ROOT / "README.md", ROOT / "CONTRIBUTING.md"]


@pytest.mark.parametrize("page", ["extending.md", "python.md"])
def test_python_examples_run(page, capsys):
    exec("\n".join(blocks(page, "python")), {"__name__": "example"})
    assert "95% interval" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_name_real_options_tasks_models_and_settings(page):
    for words in commands(page):
        command = main
        while isinstance(command, click.Group):
            command = command.commands[words.pop(0)]
        given = command.make_context(command.name, words).params
        if "/" in (given.get("task") or "") and not given["task"].endswith(".toml"):
            task = find_task(given["task"])
            if command.name == "run" and ".py" not in given["model"]:
                assert MODELS[given["model"]].fits(task)
                parse_settings(MODELS[given["model"]].settings_type, given["settings"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_example_site_reads_its_page(monkeypatch):
    declared = eval(blocks("crawling.md", "python")[-1], vars(site))
    monkeypatch.setitem(sites._BY_DOMAIN, "checks.example.org", declared)
    page = (
        '<h1>A check</h1><blockquote>Taxes fell by half.</blockquote><p class="rating">Way off</p>'
    )
    (claim,) = seqbench.extract(page, "https://checks.example.org/checks/taxes")
    assert (claim["claim"], claim["label"]) == ("Taxes fell by half.", "false")


def test_the_catalogue_is_what_the_declarations_give():
    assert catalogue.PAGE.read_text() == catalogue.page(), "Run: python -m tools.catalogue"


def test_the_citation_names_this_version():
    cited = yaml.safe_load((ROOT / "CITATION.cff").read_text())
    assert f'version = "{cited["version"]}"' in (ROOT / "pyproject.toml").read_text()


def test_tab_completion():
    def offered(line):
        completion = click.shell_completion.BashComplete(main, {}, "seqbench", "_")
        *words, last = line.split(" ")
        return [(item.type, item.value) for item in completion.get_completions(words, last)]

    assert offered("run claims/li") == [("plain", "claims/liar")]
    assert offered("run claims/liar rating") == [("plain", "rating-stack")]
    assert offered("evaluate claims/liar mi") == [("file", "mi")]
