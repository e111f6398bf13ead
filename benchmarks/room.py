"""A room of 50 tables and 200 devices on loopback: how soon a move shows, and its memory.

`python -m benchmarks.room latency`: each table moves about once a second, at random times. The
time is from sending a move until the last of the four devices has its snapshot. The baseline is a
bare server from the same library, with as many connections and the same messages at the same rate,
which echoes each to the table's four devices. The two take turns of a few seconds.

`python -m benchmarks.room memory`: an hour's moves, at one in three seconds per table, made as
fast as they can be. The host starts a new match whenever one ends.

Each server is a process of its own, and the room is `president serve` as it comes, saving included.
"""

import argparse
import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.room.devices import first_move

TABLES, SEATS = 50, 4
TURNS, TURN_SECONDS = 8, 5
MOVES_A_MINUTE = 20

ECHO = f"""
import asyncio
from websockets.asyncio.server import broadcast, serve
devices = []
async def echo(device):
    first = len(devices) // {SEATS} * {SEATS}
    devices.append(device)
    async for text in device:
        broadcast(devices[first : first + {SEATS}], text)
async def main():
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{{server.sockets[0].getsockname()[1]}}/", flush=True)
        await server.serve_forever()
asyncio.run(main())
"""


@asynccontextmanager
async def running(*arguments: str, links: int) -> AsyncIterator[tuple[int, list[str]]]:
    """A server's process id, and the links in its first lines."""
    with TemporaryDirectory() as home:
        environment = os.environ | {"PRESIDENT_WIDGET_HOME": home}
        server = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdout=asyncio.subprocess.PIPE, env=environment
        )
        assert server.stdout
        try:
            lines = [(await server.stdout.readline()).decode() for _ in range(links)]
            yield server.pid, [line[line.index("http") :].split()[0] for line in lines]
        finally:
            server.terminate()
            await server.wait()


async def open_link(link: str, **options: Any) -> ClientConnection:
    address, _, token = link.partition("#")
    device = await connect(address.replace("http", "ws"), proxy=None, compression=None, **options)
    if token:
        await device.send(json.dumps({"type": "hello", "token": token}))
    return device


async def next_of(device: ClientConnection, kind: str) -> str:
    """The next frame of a kind. Parsing it is left until the clock has stopped."""
    while not (text := str(await device.recv())).startswith(f'{{"{kind}"'):
        pass
    return text


class EchoTable:
    def __init__(self, devices: list[ClientConnection]) -> None:
        self.devices = devices

    async def move(self) -> float | None:
        text = json.dumps({"type": "play", "cards": ["9H"], "id": "0", "revision": 1})
        start = perf_counter()
        await self.devices[0].send(text)
        for device in self.devices:
            await next_of(device, "type")
        return perf_counter() - start


class RoomTable:
    def __init__(self, index: int, devices: list[ClientConnection], host: ClientConnection) -> None:
        self.index, self.devices, self.host = index, devices, host
        self.states: list[Any] = []

    async def look(self) -> float:
        """Wait for each device's next snapshot, and give the time at which the last came."""
        texts = [await next_of(device, "state") for device in self.devices]
        end = perf_counter()
        self.states = [json.loads(text)["state"] for text in texts]
        return end

    async def move(self) -> float | None:
        """How long a move took. Between rounds, this only deals the next."""
        if self.states[0]["result"]:
            await self.host.send(json.dumps({"type": "go_on", "table": self.index}))
            await self.look()
            return None
        state = next(state for state in self.states if state["choice"])
        text = json.dumps(first_move(state) | {"id": "0", "revision": state["revision"]})
        start = perf_counter()
        await self.devices[state["viewer"]].send(text)
        return await self.look() - start


@asynccontextmanager
async def full_room() -> AsyncIterator[tuple[int, list[RoomTable]]]:
    command = "-m", "president_widget", "serve", "--tables", str(TABLES), "--seed", "1"
    async with running(*command, links=3) as (pid, (join_link, _, host_link)):
        host, tables = await open_link(host_link), []
        reading = [asyncio.create_task(discard_all(host))]
        for index in range(TABLES):
            # In the lobby they hear of everyone who joins, and read it only later.
            devices = [await open_link(join_link, max_queue=None) for _ in range(SEATS)]
            for seat, device in enumerate(devices):
                await device.send(json.dumps({"type": "join", "name": f"Name {index} {seat}"}))
                await next_of(device, "reply")
            tables.append(RoomTable(index, devices, host))
        await host.send(json.dumps({"type": "start"}))
        for table in tables:
            await table.look()
        yield pid, tables
        reading.pop().cancel()


async def discard_all(device: ClientConnection) -> None:
    async for _ in device:
        pass


async def times_of(tables: list[EchoTable] | list[RoomTable], seed: int) -> list[float]:
    async def play(table: EchoTable | RoomTable, moments: list[float]) -> list[float | None]:
        times = []
        for moment in moments:
            await asyncio.sleep(start + moment - perf_counter())
            times.append(await table.move())
        return times

    chance, start = Random(seed), perf_counter()
    plans = [[second + chance.random() for second in range(TURN_SECONDS)] for _ in tables]
    done = await asyncio.gather(*map(play, tables, plans))
    return [time * 1000 for times in done for time in times if time is not None]


async def latency() -> None:
    async with full_room() as (_, tables), running("-c", ECHO, links=1) as (_, [link]):
        bare = [EchoTable([await open_link(link) for _ in range(SEATS)]) for _ in range(TABLES)]
        # So that the tables are in different rounds, and warm.
        for table, echo in zip(tables, bare, strict=True):
            for _ in range(4 * table.index + 4):
                await table.move()
            await echo.move()
        room_times, echo_times = [], []
        for turn in range(TURNS):
            room_times += await times_of(tables, turn)
            echo_times += await times_of(bare, turn)
    print("| Server | Moves | Median | 95th percentile |\n|---|--:|--:|--:|")
    for name, times in (("Room", room_times), ("Echo", echo_times)):
        print(f"| {name} | {len(times):,} | {median(times):.2f} ms | {p95(times):.2f} ms |")
    ratio = p95(room_times) / p95(echo_times)
    print(f"Ratio {ratio:.1f}")


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


async def memory() -> None:
    async def play(table: RoomTable, moves: int) -> None:
        while moves:
            moves -= await table.move() is not None

    async with full_room() as (pid, tables):
        print("| Minutes | Moves | Resident memory |\n|--:|--:|--:|")
        for minutes in range(0, 61, 10):
            if minutes:
                await asyncio.gather(*(play(table, 10 * MOVES_A_MINUTE) for table in tables))
            size, moves = psutil.Process(pid).memory_info().rss, minutes * MOVES_A_MINUTE * TABLES
            print(f"| {minutes} | {moves:,} | {size / 1e6:.1f} MB |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["latency", "memory"])
    asyncio.run(latency() if parser.parse_args().measure == "latency" else memory())
