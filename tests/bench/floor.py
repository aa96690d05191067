"""The floor: a baseline server that only decodes a message, commits it as durably, and replies."""

import asyncio
import sqlite3
import sys

from websockets.asyncio.server import serve

from ep_protocol import codec
from ep_protocol.limits import LARGEST_MESSAGE
from ep_protocol.messages import Done


async def main(path):
    database = sqlite3.connect(path)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE messages (frame TEXT)")

    async def attend(connection):
        async for frame in connection:
            request = codec.decode_request(frame)
            with database:
                database.execute("INSERT INTO messages VALUES (?)", (frame,))
            await connection.send(codec.encode(Done(request.seq)), text=True)

    async with serve(attend, "127.0.0.1", 0, compression=None, max_size=LARGEST_MESSAGE) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
