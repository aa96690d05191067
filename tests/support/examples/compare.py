"""Reading an example strictly, and comparing a result with what it expects."""

import msgspec

# Words that a case may use in place of null.
_NOTHING = {("winner", "deadlock"), ("band", "out_of_range"), ("band", "beyond")}


class ExampleFailed(Exception):
    """The case is badly written, or the rules give another result."""


def read(written, shape, where):
    try:
        return msgspec.convert(written, shape)
    except msgspec.ValidationError as error:
        raise ExampleFailed(f"In {where}: {error}.") from None


def differences(expected, result, prefix=""):
    for key, wanted in expected.items():
        if key not in result:
            known = ", ".join(result)
            yield f"{prefix}{key} is unknown or needs a die that is not given (there are: {known})"
        elif isinstance(wanted, dict) and isinstance(result[key], dict):
            yield from differences(wanted, result[key], f"{prefix}{key}.")
        elif not _same(key, wanted, result[key]):
            yield f"{prefix}{key} is {_json(result[key])}, not {_json(wanted)}"


def _same(key, wanted, found):
    if isinstance(wanted, str) and (key, wanted) in _NOTHING:
        return found is None
    if key in ("mos", "mof") and found is None:  # EP-TEST-5: neither drops below 0.
        return wanted is None or _same(key, wanted, 0)
    # In Python, True == 1.
    return wanted == found and isinstance(wanted, bool) == isinstance(found, bool)


def _json(value):
    return msgspec.json.encode(value).decode()
