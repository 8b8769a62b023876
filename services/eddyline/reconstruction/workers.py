"""Threads that each work on one chunk, with torch single-threaded inside them.

That uses the cores better than torch's own threads do, since much of a chunk's work is outside
torch, and it does not stall when another process takes a core.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import psutil


def torch_workers(count: int) -> ThreadPoolExecutor:
    import torch

    everyone, before = threading.Barrier(count), torch.get_num_threads()

    def go_single() -> None:
        torch.get_num_threads()  # A thread's first use of torch would overwrite the setting.
        torch.set_num_threads(1)
        everyone.wait()

    pool = ThreadPoolExecutor(count, "eddyline")
    for started in [pool.submit(go_single) for _ in range(count)]:
        started.result()
    torch.set_num_threads(before)  # The last call sets the default for threads started later.
    return pool


@cache
def shared_workers(*, with_torch: bool) -> ThreadPoolExecutor:
    count = min(psutil.cpu_count(logical=False) or 1, 16)
    return torch_workers(count) if with_torch else ThreadPoolExecutor(count, "eddyline")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=shared_workers.cache_clear)
