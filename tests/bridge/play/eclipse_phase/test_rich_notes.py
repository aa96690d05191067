"""An import over notes that have become rich text."""

import pytest

from ep_rules.eclipse_phase.importing.notes import merged_rich_notes

SECRET = '<section class="secret" id="secret-1"><p>Spy</p></section>'


@pytest.mark.parametrize(
    ("last", "own", "new", "merged"),
    [
        ("A\nB", "<p>A</p><p>B</p>", "A\nC", "<p>A</p><p>C</p>"),
        ("A\nB", "<p>A!</p><p>B</p>", "B", "<p>A!</p><p>B</p>"),
        ("A\nB", '<p style="x"><em>A</em></p><p>B</p>', "B", "<p>B</p>"),
        ("B", f"<h2>B</h2>{SECRET}<p>B</p>", "A\nB", f"<h2>B</h2>{SECRET}<p>A</p><p>B</p>"),
        ("B", "<h2>B</h2><p></p>", "", "<h2>B</h2><p></p>"),
        ("1 < 2  & 3", "<p>1 &lt; 2 &amp; 3</p>", "<b>", "<p>&lt;b&gt;</p>"),
        ("", "<p>open<p>A</p>", "Z\nA", "<p>open<p>Z</p><p>A</p>"),
    ],
)
def test_an_import_changes_the_files_paragraphs_and_no_others(last, own, new, merged):
    assert merged_rich_notes(last, own, new) == merged
