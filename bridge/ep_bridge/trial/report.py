"""What a trial found, and the zip that holds it."""

import platform
import zipfile
from dataclasses import dataclass, field
from typing import IO, Literal

from ep_bridge import shipped
from ep_bridge.i18n import translate

from .secrets import Secrets

Status = Literal["passed", "failed", "skipped"]


@dataclass(frozen=True, slots=True)
class Result:
    """How one step went. Its name is the sentence `trial.step.<step>`."""

    step: str
    status: Status
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        head = (
            f"{translate(f'trial.status.{self.status}'):<9}{translate(f'trial.step.{self.step}')}"
        )
        lines = [line for detail in self.details for line in detail.splitlines()]
        return f"\n{'':<9}".join([head, *lines])


@dataclass(slots=True)
class Report:
    """`texts` and `pictures` are files, by name. A picture is taken with its secrets covered."""

    secrets: Secrets
    facts: dict[str, str] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)

    @property
    def failures(self) -> int:
        return sum(result.status == "failed" for result in self.results)

    def write(self, file: IO[bytes]) -> None:
        own = f"{shipped.version()}, Python {platform.python_version()}, {platform.system()}"
        facts = [f"{name}: {value}" for name, value in {"bridge": own, **self.facts}.items()]
        summary = "\n".join([translate("trial.title"), "", *facts, "", *map(str, self.results), ""])
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in {"report.txt": summary, **self.texts}.items():
                archive.writestr(name, self.secrets.removed_from(text))
            for name, picture in self.pictures.items():
                archive.writestr(name, picture)
