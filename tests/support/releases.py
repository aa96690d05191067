"""The worlds and journals that releases have left, in `tests/releases/<version>/`."""

import gzip
import json
from pathlib import Path

RELEASES = Path(__file__).parents[1] / "releases"

# Reads every actor's `system` data, which play changes and undo must bring back.
SYSTEMS = """() => {
  const copies = [...game.scenes].flatMap(({ tokens }) => tokens.map(({ actor }) => actor));
  const actors = [...game.actors, ...copies];
  return Object.fromEntries(actors.map((actor) => [actor.uuid, actor.toObject().system]));
}"""


def store(folder, name, content):
    folder.mkdir(parents=True, exist_ok=True)
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


def stored(folder, name):
    data = gzip.decompress((folder / f"{name}.gz").read_bytes())
    return json.loads(data) if name.endswith(".json") else data
