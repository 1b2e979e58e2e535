"""The same chunks of work on a Dask cluster. Workers are sent the rules, and need no files."""

import atexit
import functools
import itertools
import logging
import pickle
import threading
import time
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from analyzer.errors import InputError
from analyzer.run.digest import engine
from analyzer.version import VERSION

_SECONDS_TO_CONNECT, _SECONDS_WITHOUT_WORKERS = 5, 30
_CHUNKS_A_TASK = 6  # a chunk is cut for a thread, and is too little to send by itself
_unpacking = threading.Lock()


def on_cluster(game: Any, chunks: Iterable[Any], address: str) -> Iterator[Any]:
    """`game.battles.play` of each chunk, in order. Dask plays again whatever a lost worker held."""
    client, pending = _client(address), deque[Any]()
    from cloudpickle import dumps
    from distributed import KilledWorker

    try:
        threads = _check_workers(client, type(game), address)
        # A task and not a scatter, so that it outlives the worker that holds it.
        packed, remaining = client.submit(bytes, dumps(game)), iter(chunks)
        while task := list(itertools.islice(remaining, _CHUNKS_A_TASK)):
            pending.append(client.submit(_play, packed, _version(type(game)), task, pure=False))
            if len(pending) >= 4 * threads:
                yield from _awaited(client, pending.popleft(), address)
        while pending:
            yield from _awaited(client, pending.popleft(), address)
    except (OSError, CancelledError, KilledWorker) as error:
        _client.cache_clear()
        raise InputError(f"the cluster at {address} failed: {error}") from None


@functools.cache
def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: install analyzer with its extra, "[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):  # of versions that do not bear on battles
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    atexit.register(client.close)
    return client


def _check_workers(client: Any, game: type, address: str) -> int:
    """The threads that they have between them."""
    _wait_for_a_worker(client, address)
    try:
        versions = client.run(_version, game, on_error="return")
    except (ImportError, AttributeError, pickle.PickleError, RuntimeError):
        raise InputError(f"a worker at {address} lacks this version of analyzer") from None
    for worker, version in versions.items():
        if not isinstance(version, OSError):  # which is a worker that has just gone
            _refuse_another(version, _version(game), f"the worker {worker}")
    return int(sum(client.nthreads().values())) or 1


def _wait_for_a_worker(client: Any, address: str) -> None:
    give_up = time.monotonic() + _SECONDS_WITHOUT_WORKERS
    while not client.nthreads():
        if time.monotonic() > give_up:
            raise InputError(
                f"the scheduler at {address} has no worker; start one with 'dask worker'"
            )
        time.sleep(0.2)


def _awaited(client: Any, future: Any, address: str) -> Any:
    while True:
        try:
            return future.result(timeout=2)
        except TimeoutError:
            if client.status != "running":
                raise OSError("its scheduler has gone") from None
            _wait_for_a_worker(client, address)


def _version(game: type) -> str:
    return f"{VERSION}, engine {engine(game)[:12]}"


def _refuse_another(found: object, wanted: str, worker: str) -> None:
    if found != wanted:
        raise InputError(
            f"{worker} is refused: it runs analyzer {found}, and this is {wanted}; "
            "install the same analyzer and numba on each machine"
        )


def _play(packed: bytes, version: str, chunks: list[Any]) -> list[Any]:
    with _unpacking:
        game = _unpacked(packed)
    _refuse_another(_version(type(game)), version, "a worker that joined late")
    return [game.battles.play(chunk) for chunk in chunks]


@functools.lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Any:
    return pickle.loads(packed)
