#!/usr/bin/python3
"""Bakes a level in shards on Dask workers, and merges them into the bytes that one run would give.

The workers must see this folder, the level and the program at the same paths. See docs/pipeline.md.

Each shard reads the whole level. One whose bake crashes or runs out of memory is tried again. One that fails a check or
refuses its input is not, and the script exits with its status of 1 or 2. The shards of a worker that dies go to the
others, until four have died holding the same one (Dask's distributed.scheduler.allowed-failures).

The script waits --timeout seconds for the scheduler, for the workers at the start, and whenever no worker is left. It
then discards the finished shards, though those that have started run to their end. A live worker has no time limit, and
a frozen one counts as alive for five minutes (distributed.scheduler.worker-ttl). These failures give status 3.

OUT is written only by a merge that succeeds. If the merge fails, the script exits with its status.
"""

import argparse
import importlib
import itertools
import logging
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Iterator, Sequence

FAILED = 3
# The statuses of bake that another try would only repeat, and what each says of a shard.
VERDICTS = {1: "failed a check", 2: "was refused"}
POLL_SECONDS = 0.5  # Between counts of the workers.
SHARDS_PER_WORKER = 2  # So that a worker that is done early takes another, while few imports are repeated.

try:
    # Debian's package declares types, but leaves most functions without them.
    distributed: Any = importlib.import_module("distributed")
except ImportError:
    print(f"bake_farm: {sys.executable} has no Dask; on Debian, install python3-distributed", file=sys.stderr)
    sys.exit(FAILED)


class FarmError(Exception):
    def __init__(self, message: str, status: int = FAILED) -> None:
        super().__init__(message)
        self.status = status


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_on_worker(command: Sequence[str], folder: str) -> tuple[int, str]:
    """The command's status and messages. It is killed if the worker closes, which would otherwise wait for it."""
    worker = distributed.get_worker()
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        while worker.status not in (distributed.Status.closing, distributed.Status.closed):
            with suppress(subprocess.TimeoutExpired):
                messages = process.communicate(timeout=0.2)[1]
                return process.returncode, messages.decode(errors="replace").rstrip()
        process.kill()
    raise distributed.Reschedule()


def bake_shard(command: Sequence[str], folder: str, shard: str) -> bytes | tuple[int, str]:
    """The shard's bytes, or a verdict's status and messages, which are returned because Dask retries what raises."""
    with tempfile.TemporaryDirectory() as work:
        part = Path(work, "part.navshard")
        status, messages = run_on_worker([*command, "--shard", shard, "-o", str(part)], folder)
        if status in VERDICTS:
            return status, messages
        if status != 0:
            ending = f"status {status}" if status > 0 else f"signal {-status}"
            raise RuntimeError(f"bake ended with {ending}\n{messages}".rstrip())
        return part.read_bytes()


def connect(options: argparse.Namespace, stack: ExitStack) -> Any:
    """A client that has at least one worker."""
    scheduler = options.scheduler or stack.enter_context(
        distributed.LocalCluster(
            host="127.0.0.1",
            n_workers=options.workers or 1,
            threads_per_worker=1,
            # The work is done by child processes, so workers need none of their own.
            processes=False,
            protocol="tcp://",
            # Dask serves metrics here even with no dashboard; by default, a worker does so on every interface.
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=stack.enter_context(tempfile.TemporaryDirectory()),
            silence_logs=logging.CRITICAL,
        )
    )
    try:
        client = stack.enter_context(distributed.Client(scheduler, timeout=options.timeout))
    except (OSError, ValueError) as error:
        raise FarmError(f"cannot reach the scheduler at {scheduler}: {error}") from error
    wanted = options.workers or 1
    if (found := len(client.nthreads())) < wanted:
        say(f"Waiting up to {options.timeout} s for workers: the scheduler has {found} of {wanted}")
    try:
        client.wait_for_workers(wanted, timeout=options.timeout)
    except distributed.TimeoutError as error:
        found = len(client.nthreads())
        raise FarmError(
            f"the scheduler has {found} of {wanted} workers after {options.timeout} s; start more, or raise --timeout"
        ) from error
    return client


def await_a_worker(client: Any, timeout: int) -> None:
    """Returns as soon as the scheduler has a worker, however busy."""
    try:
        if client.nthreads():
            return
        say(f"Waiting up to {timeout} s for workers: the scheduler has none left")
        deadline = time.monotonic() + timeout
        while not client.nthreads():
            if time.monotonic() >= deadline:
                raise FarmError(f"all workers are gone, and none joined in {timeout} s; start one, or raise --timeout")
            time.sleep(POLL_SECONDS)
    except (OSError, RuntimeError) as error:
        raise FarmError(f"the scheduler was lost: {error}") from error
    say("A worker has joined")


def outcomes(client: Any, futures: Sequence[Any], timeout: int) -> Iterator[tuple[Any, Future[Any]]]:
    """Each of Dask's futures as it ends, with its fetched outcome. Gives up after `timeout` seconds with no worker."""
    fetched: queue.SimpleQueue[tuple[Any, Future[Any]]] = queue.SimpleQueue()

    def fetch() -> None:
        for future in distributed.as_completed(futures, loop=client.loop):
            outcome: Future[Any] = Future()
            try:
                outcome.set_result(future.result())
            except BaseException as error:
                outcome.set_exception(error)
            fetched.put((future, outcome))

    # In a thread, since even the result of a finished future blocks if the worker that holds it has just died.
    threading.Thread(target=fetch, daemon=True).start()
    for _ in futures:
        while True:
            with suppress(queue.Empty):
                ended = fetched.get(timeout=POLL_SECONDS)
                break
            await_a_worker(client, timeout)
        yield ended


def bake_shards(client: Any, options: argparse.Namespace, command: Sequence[str], work: Path) -> list[Path]:
    count = options.shards or SHARDS_PER_WORKER * max(1, len(client.nthreads()))
    # Not pure: the same command gives other bytes once the level is edited.
    numbers = {
        client.submit(
            bake_shard, command, os.getcwd(), f"{number}/{count}", retries=options.retries, pure=False
        ): number
        for number in range(1, count + 1)
    }
    parts = []
    for future, outcome in outcomes(client, list(numbers), options.timeout):
        number = numbers.pop(future)
        try:
            result = outcome.result()
        except distributed.KilledWorker as error:
            raise FarmError(f"shard {number}/{count}: too many workers died while they held it") from error
        except distributed.CancelledError as error:
            raise FarmError(f"shard {number}/{count} was cancelled, or the scheduler was lost") from error
        except (OSError, RuntimeError) as error:
            raise FarmError(f"shard {number}/{count} failed: {error}") from error
        if isinstance(result, tuple):
            status, messages = result
            raise FarmError(f"shard {number}/{count} {VERDICTS[status]}:\n{messages}".rstrip(), status)
        parts.append(work / f"{number}-of-{count}.navshard")
        parts[-1].write_bytes(result)
        future.release()
        say(f"Baked shard {number}/{count}; {len(numbers)} to go")
    return sorted(parts)


def parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """The script's own options, and the words for bake."""
    parser = argparse.ArgumentParser(
        description=__doc__,
        usage="%(prog)s [OPTION...] -o OUT -- LEVEL [FLAG...]",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help="the graph to write")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler [one on this machine]")
    parser.add_argument("--shards", metavar="N", type=int, help=f"[{SHARDS_PER_WORKER} for each worker]")
    parser.add_argument("--workers", metavar="N", type=int, help="workers to start, or with --scheduler to await [1]")
    parser.add_argument("--retries", metavar="N", type=int, default=2, help="further tries of a crashed shard [2]")
    parser.add_argument(
        "--timeout", metavar="N", type=int, default=30, help="seconds to await the scheduler or missing workers [30]"
    )
    parser.add_argument("--bake", metavar="PROGRAM", help="[build/bin/bake of this checkout, or bake on the PATH]")
    split = words.index("--") if "--" in words else len(words)
    options, rest = parser.parse_args(words[:split]), words[split + 1 :]
    if not rest or rest[0].startswith("-"):
        parser.error("name the level straight after --")
    for name, least in (("shards", 1), ("workers", 1), ("retries", 0), ("timeout", 1)):
        if vars(options)[name] is not None and vars(options)[name] < least:
            parser.error(f"--{name} must be at least {least}")
    if any(word.split("=")[0] in ("-o", "--output", "--shard") for word in rest):
        parser.error("-o and --shard are set by this script, so they cannot follow --")
    if not Path(options.output).parent.is_dir():
        parser.error(f"there is no folder for {options.output}")
    built = Path(__file__).resolve().parent.parent / "build" / "bin" / "bake"
    program = shutil.which(options.bake) if options.bake else shutil.which(built) or shutil.which("bake")
    if program is None:
        parser.error(f"cannot find the program {options.bake or 'bake'}; name it with --bake")
    options.bake = os.path.abspath(program)
    return options, rest


def main() -> int:
    options, words = parse(sys.argv[1:])
    # Dask logs a traceback for each failure that is reported here in a line.
    logging.disable(logging.ERROR)
    try:
        with tempfile.TemporaryDirectory() as work:
            with ExitStack() as stack:
                parts = bake_shards(connect(options, stack), options, [options.bake, *words], Path(work))
            levels = list(itertools.takewhile(lambda word: not word.startswith("-"), words))
            merge = [options.bake, "merge", *levels, *map(str, parts), *words[len(levels) :], "-o", options.output]
            status = subprocess.run(merge, check=False).returncode
            return status if status >= 0 else FAILED
    except (FarmError, OSError) as error:
        print(f"bake_farm: {error}", file=sys.stderr)
        return error.status if isinstance(error, FarmError) else FAILED
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
