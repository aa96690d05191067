"""Modules and systems, as their manifests describe them."""

import json
from dataclasses import dataclass, replace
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

    def disabled(self) -> Self:
        """The package as a world that has not enabled it sees it: listed, with nothing to load."""
        listed = {key: self.manifest[key] for key in ("id", "title", "version")}
        return replace(self, manifest=listed | {"active": False})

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
