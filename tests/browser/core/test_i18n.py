"""Each key that the module's own code names has words, and slots are filled as French wants."""

import re

import pytest

from ep_bridge import shipped
from ep_bridge.i18n import translations
from support.french import ELISIONS


def test_every_key_in_the_module_has_words():
    source = "".join(path.read_text("utf-8") for path in shipped.MODULE.rglob("*.mjs"))
    used = set(re.findall(r'(?:\bt\("|\bsay\("|"EPBRIDGE\.)([\w.-]+)"', source))
    known = {re.sub(r"\.(one|other)$", "", key) for key in translations("en")}

    assert "card.undo_part" in used
    assert used - known == set()


@pytest.mark.parametrize("generation", [14])
def test_french_elides_de_before_a_vowel(game):
    told = game.join("Moth", lang="fr").page.evaluate(
        """async (names) => {
          const { t } = await import("/modules/epbridge/module/core/i18n.mjs");
          return names.map((helper) => t("reason.helper", { helper }));
        }""",
        list(ELISIONS),
    )

    assert told == list(ELISIONS.values())
