"""Run chunks of work on a thread pool. Kernels release the GIL, so threads use every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_CHUNKS_A_THREAD = 8  # that are queued ahead, so that no thread waits


def all_cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], threads: int | None
) -> Iterator[Result]:
    """Yield each chunk's result, in the chunks' order. By default, every core gets a thread.

    Only a few chunks are in flight, which keeps memory constant and lets Ctrl-C through. The
    first runs on this thread, where a compile that it sets off can be interrupted too.
    """
    threads = threads or all_cores()
    if threads <= 1:
        for chunk in chunks:
            yield work(chunk)
        return
    remaining = iter(chunks)
    try:
        first = next(remaining)
    except StopIteration:
        return
    yield work(first)
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in remaining:
            pending.append(pool.submit(work, chunk))
            if len(pending) >= _CHUNKS_A_THREAD * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
