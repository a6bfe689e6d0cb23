import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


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
