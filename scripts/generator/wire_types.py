"""The protocol as a JSON Schema, and as TypeScript declarations for checking the module."""

import json
from typing import Any

import msgspec

from ep_protocol import limits
from ep_protocol.messages import FromBridge, ToBridge
from ep_rules.eclipse_phase.sheet.derived import Derived
from ep_rules.moonlight import challenges, conflicts, sheets

from .javascript import NOTICE, node_tool


def schema() -> dict[str, Any]:
    figures = [
        Derived,
        sheets.ConditionFigures,
        challenges.ChallengeFigures,
        conflicts.ConflictFigures,
    ]
    (to_bridge, from_bridge, *_), definitions = msgspec.json.schema_components(
        [ToBridge, FromBridge, *figures]
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": NOTICE,
        "title": f"EP Bridge protocol, version {limits.VERSION}",
        "anyOf": [{"$ref": "#/$defs/ToBridge"}, {"$ref": "#/$defs/FromBridge"}],
        "$defs": {"ToBridge": to_bridge, "FromBridge": from_bridge, **definitions},
    }


def declarations(protocol: dict[str, Any]) -> str:
    # The compiler copies a definition whose reference has a default beside it, and it reaches
    # unused definitions only from an object.
    definitions = json.loads(
        json.dumps(protocol["$defs"]),
        object_hook=lambda node: {"$ref": node["$ref"]} if "$ref" in node else node,
    )
    root = {"title": "Protocol", "type": "object", "$defs": definitions}
    flags = ["--unreachableDefinitions", "--ignoreMinAndMaxItems", "--bannerComment="]
    types = node_tool("json2ts", *flags, text=json.dumps(root))
    return f"// {NOTICE}\nexport as namespace Wire;\n\n{types}"
