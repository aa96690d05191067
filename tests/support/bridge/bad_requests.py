"""Makes malformed requests, by replacing one value in a valid one."""

import json


def with_one_odd_value(request, odd_values, rng):
    """A copy in which one value, at any depth, is one of `odd_values`."""
    copy = json.loads(json.dumps(request))
    holder, key = rng.choice(list(_places(copy)))
    holder[key] = rng.choice(odd_values)
    return copy


def _places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from _places(value)
