"""The names that `/ep` reads in every language, since a browser loads only its own."""

from typing import get_args

from ep_bridge.i18n import Language, translations


def typed_names(*prefixes: str) -> dict[str, list[str]]:
    """Each language's text for the sentences whose keys start with one of these."""
    languages = [translations(language) for language in get_args(Language)]
    keys = sorted(key for key in languages[0] if key.startswith(prefixes))
    return {key: list(dict.fromkeys(each[key] for each in languages)) for key in keys}
