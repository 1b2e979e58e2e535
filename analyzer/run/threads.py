"""Run chunks of work on a thread pool. Kernels release the GIL, so threads use every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], threads: int | None
) -> Iterator[Result]:
    """Each chunk's result, in the chunks' order.

    Only a few chunks are in flight, which keeps memory constant and lets Ctrl-C through. The
    first runs on this thread, where a compile that it sets off can be interrupted too.
    """
    threads = threads or all_cores()
    remaining = iter(chunks)
    for chunk in remaining:
        yield work(chunk)
        if threads > 1:
            break
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in remaining:
            pending.append(pool.submit(work, chunk))
            if len(pending) >= 8 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
