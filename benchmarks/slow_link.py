"""A loopback proxy that behaves as a long, thin link with a bottomless buffer."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread

ONE_WAY_SECONDS = 0.075
BYTES_A_SECOND = 256_000 / 8
PACKET = 1400


async def carry(reader, writer):
    loop, free_at = asyncio.get_running_loop(), 0.0
    with suppress(ConnectionError):
        while packet := await reader.read(PACKET):
            free_at = max(free_at, loop.time()) + len(packet) / BYTES_A_SECOND
            loop.call_at(
                free_at + ONE_WAY_SECONDS, lambda data: writer.is_closing() or writer.write(data), packet
            )
    loop.call_at(max(free_at, loop.time()) + ONE_WAY_SECONDS + 0.001, writer.close)


@contextmanager
def slow_link(port):
    """Gives the loopback port that leads to `port`."""
    links = []

    async def join(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        links.append(asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer)))

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(join, "127.0.0.1", 0))
    Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
