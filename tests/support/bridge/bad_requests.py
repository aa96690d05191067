"""A sound request with one thing wrong in it."""

import json


def spoilt(request, odd_values, luck):
    """A copy in which one value, at any depth, is one of `odd_values`."""
    copy = json.loads(json.dumps(request))
    holder, key = luck.choice(list(_places(copy)))
    holder[key] = luck.choice(odd_values)
    return copy


def _places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from _places(value)
