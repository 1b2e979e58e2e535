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
from analyzer.run.digest import engine_digest
from analyzer.version import VERSION

_SECONDS_TO_CONNECT = 5
_SECONDS_WITHOUT_WORKERS = 30
_CHUNKS_A_TASK = 6  # a chunk is sized for a thread, and is too little to send by itself
_TASKS_A_THREAD = 4  # that are sent ahead, so that no worker waits
_unpacking = threading.Lock()


def on_cluster(battles: Any, chunks: Iterable[Any], address: str) -> Iterator[Any]:
    """Yield `battles.play` of each chunk, in order. Dask plays again what a lost worker held."""
    client = _client(address)  # this comes first, since it explains a missing Dask
    from cloudpickle import dumps
    from distributed import KilledWorker

    try:
        threads = _check_workers(client, type(battles), address)
        # The game is sent as a task and not scattered, so that it outlives a worker that holds it.
        packed = client.submit(bytes, dumps(battles))
        version = _version(type(battles))
        remaining = iter(chunks)
        pending: deque[Any] = deque()
        while task := list(itertools.islice(remaining, _CHUNKS_A_TASK)):
            pending.append(client.submit(_play, packed, version, task, pure=False))
            if len(pending) >= _TASKS_A_THREAD * threads:
                yield from _awaited(client, pending.popleft(), address)
        while pending:
            yield from _awaited(client, pending.popleft(), address)
    except (OSError, CancelledError, KilledWorker) as error:
        _client.cache_clear()
        raise InputError(f"the cluster at {address} failed: {error}") from None


@functools.cache
def _client(address: str) -> Any:
    """Connect to a scheduler. The connection is kept until the process ends."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: install analyzer with its extra, "[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        # Dask warns when packages' versions differ, even those that do not bear on battles.
        with warnings.catch_warnings(action="ignore"):
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    atexit.register(client.close)
    return client


def _check_workers(client: Any, battles: type, address: str) -> int:
    """Refuse workers that run other code, and return how many threads the workers have in all."""
    _wait_for_a_worker(client, address)
    try:
        versions = client.run(_version, battles, on_error="return")
    except (ImportError, AttributeError, pickle.PickleError, RuntimeError):
        raise InputError(f"a worker at {address} lacks this version of analyzer") from None
    for worker, version in versions.items():
        if not isinstance(version, OSError):  # an OSError means that the worker has just gone
            _check_version(version, _version(battles), f"the worker {worker}")
    return max(int(sum(client.nthreads().values())), 1)


def _wait_for_a_worker(client: Any, address: str) -> None:
    give_up = time.monotonic() + _SECONDS_WITHOUT_WORKERS
    while not client.nthreads():
        if time.monotonic() > give_up:
            raise InputError(
                f"the scheduler at {address} has no worker; start one with 'dask worker'"
            )
        time.sleep(0.2)


def _awaited(client: Any, future: Any, address: str) -> Any:
    """Wait for a task's result, checking meanwhile that the cluster is still there."""
    while True:
        try:
            return future.result(timeout=2)
        except TimeoutError:
            if client.status != "running":
                raise OSError("its scheduler has gone") from None
            _wait_for_a_worker(client, address)


def _version(battles: type) -> str:
    return f"{VERSION}, engine {engine_digest(battles)[:12]}"


def _check_version(version: object, wanted: str, worker: str) -> None:
    if version != wanted:
        raise InputError(
            f"{worker} is refused: it runs analyzer {version}, and this is {wanted}; "
            "install the same analyzer and numba on each machine"
        )


def _play(packed: bytes, version: str, chunks: list[Any]) -> list[Any]:
    """Play some chunks of a pickled game. This runs on a worker."""
    with _unpacking:
        battles = _unpacked(packed)
    _check_version(_version(type(battles)), version, "a worker that joined late")
    return [battles.play(chunk) for chunk in chunks]


@functools.lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Any:
    return pickle.loads(packed)
