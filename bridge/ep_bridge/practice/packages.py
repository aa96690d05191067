"""Modules and systems, as their manifests describe them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from .source import Source


@dataclass(frozen=True, slots=True)
class Package:
    kind: Literal["module", "system"]
    folder: Path
    manifest: Source

    @classmethod
    def load(cls, kind: Literal["module", "system"], folder: Path) -> Self:
        return cls(kind, folder, json.loads((folder / f"{kind}.json").read_text("utf-8")))

    @property
    def route(self) -> str:
        return f"{self.kind}s/{self.manifest['id']}/"

    @property
    def channel(self) -> str | None:
        """The name of the package's socket channel, if its manifest asks for one."""
        return f"{self.kind}.{self.manifest['id']}" if self.manifest.get("socket") else None

    def sub_types(self, document: str) -> dict[str, Source]:
        """Return the declared sub-types by full name: a module's carry its id."""
        prefix = f"{self.manifest['id']}." if self.kind == "module" else ""
        declared = self.manifest.get("documentTypes", {}).get(document, {})
        return {prefix + name: options for name, options in declared.items()}

    def gm_only_fields(self, document: str, sub_type: str) -> list[str]:
        return list(self.sub_types(document).get(sub_type, {}).get("gmOnlyFields", []))
