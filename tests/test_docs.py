import doctest
import re
from pathlib import Path

import pytest

import sidepot
from sidepot.history.reading import History
from sidepot.history.sites import SITES

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md"]


def name(file):
    return file.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("file", [file for file in PAGES if ">>>" in file.read_text("utf-8")], ids=name)
def test_the_examples_in_the_manual_run_as_shown(file):
    assert doctest.testfile(str(file), module_relative=False, encoding="utf-8").failed == 0


def prose(file):
    return re.sub(r"^```.*?^```", "", file.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(file):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(file), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(file):
    for path, anchor in re.findall(r"\]\(([^:#)\s]*)(?:#([^)]+))?\)", prose(file)):
        target = file.parent / path if path else file
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{path}#{anchor}".rstrip("#")


@pytest.mark.parametrize("file", PAGES, ids=name)
def test_every_link_in_the_manual_leads_to_a_file_and_a_heading(file):
    assert list(broken_links(file)) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    file = tmp_path / "page.md"
    file.write_text(
        "## What's `new`?\n```sh\n# A comment\n```\n"
        "[1](#whats-new) [2](page.md#whats-new) [3](#a-comment) [4](page.md#old) [5](gone.md) [6](https://example.org#x)"
    )

    assert list(broken_links(file)) == ["#a-comment", "page.md#old", "gone.md"]


def test_every_page_is_in_the_index():
    index = ROOT / "docs" / "README.md"
    listed = {index.parent / path for path in re.findall(r"\]\(([^#)]+)", prose(index))}

    assert [name(file) for file in index.parent.glob("*/*.md") if file not in listed] == []


def test_every_page_that_the_code_names_exists():
    patterns = ["src/**/*.py", "src/**/*.js", "src/**/*.html", "benchmarks/*.py", "tests/**/*.py", "scripts/*"]
    sources = [file for pattern in patterns for file in ROOT.glob(pattern) if file.is_file()]
    named = {page for file in sources for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}

    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def missing_paths(text):
    """A path starts at the repository's root or the package's. A pattern, or a file yet to be made, needn't exist."""
    folders = [ROOT, ROOT / "src" / "sidepot"]
    made = re.findall(r"(?:Save this as|Draw) `([^`]+)`", text)
    for path in re.findall(r"(?<![\w/.~-])[\w.-]+/[\w./-]*", " ".join(re.findall(r"`+([^`]+)`+", text))):
        first = path.partition("/")[0]
        ours = path.endswith((".py", ".js")) or any((folder / first).is_dir() for folder in folders)
        to_come = first == ".venv" or "NAME" in path or path in made
        if ours and not to_come and not any((folder / path).exists() for folder in folders):
            yield path


@pytest.mark.parametrize("file", MANUAL, ids=name)
def test_every_path_in_the_manual_exists(file):
    assert list(missing_paths(file.read_text("utf-8"))) == []


def test_a_missing_path_is_found():
    text = "`rules/pots.py`, `rules/gone.py`, `gone/pots.py`, `web/gone/`, `/api/tables`, ```sh\nscripts/gone -x\n```"

    assert list(missing_paths(text)) == ["rules/gone.py", "gone/pots.py", "web/gone/", "scripts/gone"]


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_developers_example_bot_plays():
    names = {"__name__": __name__}
    exec(example("develop/add-a-bot.md", "python"), names)

    result = sidepot.match([names["Nit"], "chump"], hands=20, seed=1, raw=True)

    assert (result.hands, result.bots[0].name) == (20, "nit")


def test_the_developers_example_reader_reads_its_hand(monkeypatch):
    names = {}
    exec(example("develop/add-a-reader.md", "python"), names)
    monkeypatch.setattr("sidepot.history.sites.SITES", [*SITES, names["KITCHEN"]])

    (played,) = History(example("develop/add-a-reader.md", "text"))

    assert (played.hand.state.setup.players, played.hand.state.stacks) == (("Bob", "Ann"), (990, 1010))


def test_the_example_of_phh_is_a_whole_hand():
    (played,) = History(example("library/phh.md", "toml"))

    assert played.hand.state.stacks == (9900, 10100)
