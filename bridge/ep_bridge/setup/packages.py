"""The two Foundry packages, the module and its host system: installing them and zipping them."""

import io
import json
import re
import secrets
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ep_bridge import shipped
from ep_bridge.server.app_data import refuse_if_redirected


def compare_to_bridge(version: str) -> Literal["older", "same", "newer"]:
    """Whether a version is older than this bridge's, the same, or newer."""
    theirs, ours = ([*map(int, re.findall(r"\d{1,9}", v))] for v in (version, shipped.version()))
    return "older" if theirs < ours else "newer" if theirs > ours else "same"


def _files_in(folder: Path) -> dict[str, bytes]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@dataclass(frozen=True, slots=True)
class Package:
    kind: Literal["module", "system"]
    source: Path

    @property
    def manifest_name(self) -> str:
        return f"{self.kind}.json"

    def files(self) -> dict[str, bytes]:
        """Each file's content, by path. The module also gets the demo's scenes, as its samples."""
        files = _files_in(self.source)
        if self.kind == "module":
            demo = _files_in(shipped.DEMO)
            files |= {f"sample/{name}": demo[name] for name in demo if name != "module.json"}
        return files

    def folder_in(self, data: Path) -> Path:
        return data / f"{self.kind}s" / self.source.name

    def version_in(self, data: Path) -> str | None:
        try:
            manifest = (self.folder_in(data) / self.manifest_name).read_bytes()
            return str(json.loads(manifest)["version"])
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def is_intact_in(self, data: Path) -> bool:
        """Whether every file is installed unchanged, except the manifest: a release adds URLs."""
        try:
            installed, own = _files_in(self.folder_in(data)), self.files()
        except OSError:
            return False
        return all(installed.get(name) == own[name] for name in own if name != self.manifest_name)

    def install(self, data: Path) -> Path:
        """Writes the package beside its place and then swaps it in, so a failure keeps the old."""
        destination = self.folder_in(data)
        with _staging_folder(destination.parent) as staging:
            refuse_if_redirected(staging, destination)
            new, old = staging / "new", staging / "old"
            for name, content in self.files().items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(content)
            if destination.is_symlink() or destination.exists():
                destination.rename(old)
            try:
                new.rename(destination)
            except OSError:
                if old.is_symlink() or old.exists():
                    old.rename(destination)
                raise
        return destination

    def release(self, folder: Path, url: str | None) -> list[Path]:
        """Write the zip and its manifest. `url` is where the folder will be published."""
        files, archive = self.files(), f"{self.source.name}-{shipped.version()}.zip"
        if url:
            manifest = json.loads(files[self.manifest_name])
            if self.kind == "system":
                manifest["relationships"] = _recommending_module(url)
            manifest |= {"manifest": f"{url}/{self.manifest_name}", "download": f"{url}/{archive}"}
            text = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
            files[self.manifest_name] = text.encode()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / archive).write_bytes(_zipped(files))
        (folder / self.manifest_name).write_bytes(files[self.manifest_name])
        return [folder / archive, folder / self.manifest_name]


MODULE = Package("module", shipped.MODULE)
PACKAGES = (MODULE, Package("system", shipped.HOST_SYSTEM))


def _recommending_module(url: str) -> dict[str, Any]:
    """The relationship by which Foundry offers to install the module with the host system.

    Only a published system has it: some builds of Foundry 14 cannot create a world whose system
    names a package that they have no way to look up.
    """
    address = f"{url}/{MODULE.manifest_name}"
    return {"recommends": [{"id": MODULE.source.name, "type": "module", "manifest": address}]}


@contextmanager
def _staging_folder(parent: Path) -> Iterator[Path]:
    """A folder that is deleted after the block.

    It is not a `TemporaryDirectory`, since on Windows what is moved out of one can still be read
    only by its owner, and Foundry may run as another user.
    """
    folder = parent / f".epbridge-{secrets.token_hex(4)}"
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _zipped(files: dict[str, bytes]) -> bytes:
    """A zip of the files, sorted and undated so that one version always gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
