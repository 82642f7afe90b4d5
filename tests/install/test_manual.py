"""The manual is installed with the program, and its links must lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links():
    """The page that each link is on, the file that it names, and its anchor."""
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            yield page.name, (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_to_a_file_and_a_heading():
    found = list(links())
    assert len(found) > 100
    broken = [
        (page, target.name, anchor)
        for page, target, anchor in found
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_every_page_picture_and_example_is_linked_to():
    files = {path.resolve() for path in (ROOT / "docs").rglob("*.*") if path.suffix != ".pyc"}
    assert sorted(path.name for path in files - {target for _, target, _ in links()}) == []
