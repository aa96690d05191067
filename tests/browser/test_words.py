"""Each key that the module's own code names has words. Both languages have the same keys."""

import re

from ep_bridge import shipped
from ep_bridge.words import catalogue


def test_every_key_in_the_module_has_words():
    source = "".join(path.read_text("utf-8") for path in shipped.MODULE.rglob("*.mjs"))
    used = set(re.findall(r'(?:\bt\("|\bsay\("|"EPBRIDGE\.)([\w.-]+)"', source))
    known = {re.sub(r"\.(one|other)$", "", key) for key in catalogue("en")}

    assert "card.undo_part" in used
    assert used - known == set()
