#!/usr/bin/python3
"""Tests bake_farm.py on clusters of its own, on loopback. The environment variable BAKE names the program."""

import importlib
import json
import os
import select
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

distributed: Any = importlib.import_module("distributed")

SCRIPTS = Path(__file__).resolve().parent
BAKE = os.path.abspath(os.environ["BAKE"])
LEVEL = ["town.obj", "--start=1,0,1", "--threads=1"]
PATIENCE = 120  # Seconds. Only a failing test waits so long.
LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
# The first shard to start names its worker and hangs. With no retries, only rescheduling can finish it.
HANG_ONCE = f"if mkdir first; then echo $PPID >busy; exec sleep {PATIENCE}; fi"


def stop(process: "subprocess.Popen[str]") -> None:
    """Kills a process with all that it has started, as the loss of its machine would."""
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()


class FarmTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        with (self.folder / "town.obj").open("wb") as level:
            # Wide enough for several tiles.
            subprocess.run([sys.executable, SCRIPTS / "make_town.py", "200"], stdout=level, check=True)

    def start(self, *words: str, stderr: int = subprocess.DEVNULL) -> "subprocess.Popen[str]":
        # What a killed process leaves behind goes with the test's folder.
        environment = {**os.environ, "TMPDIR": str(self.folder)}
        process = subprocess.Popen(
            [sys.executable, *words],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            text=True,
            start_new_session=True,
        )
        self.addCleanup(stop, process)
        return process

    def start_farm(self, *options: str, level: list[str] = LEVEL, before_shard: str = ":") -> "subprocess.Popen[str]":
        """`before_shard` is shell code that runs in the worker's child. Each try of a shard adds a line to "tries"."""
        wrapper = self.folder / "wrapper"
        wrapper.write_text(
            f'#!/bin/sh\nif [ "$1" != merge ]; then echo "$*" >>tries; {before_shard}; fi\n'
            f'exec {shlex.quote(BAKE)} "$@"\n'
        )
        wrapper.chmod(0o755)
        script = str(SCRIPTS / "bake_farm.py")
        return self.start(script, "--bake=./wrapper", *options, "-o", "farm.xml", "--", *level, stderr=subprocess.PIPE)

    def start_scheduler(self) -> str:
        self.scheduler = self.start(
            "-m", "distributed.cli.dask_scheduler", *LOOPBACK, "--port=0", "--scheduler-file=scheduler.json"
        )
        return str(json.loads(self.await_text("scheduler.json", "}"))["address"])

    def start_worker(self, address: str) -> "subprocess.Popen[str]":
        return self.start("-m", "distributed.cli.dask_worker", address, *LOOPBACK, "--no-nanny", "--nthreads=1")

    def start_busy_farm(self, timeout: int) -> tuple["subprocess.Popen[str]", "subprocess.Popen[str]", str]:
        """A farm, its only worker, which hangs in the first try of the only shard, and the scheduler's address."""
        address = self.start_scheduler()
        worker = self.start_worker(address)
        # So that a short timeout is not spent on the worker's start.
        with distributed.Client(address, timeout=PATIENCE) as client:
            client.wait_for_workers(1, timeout=PATIENCE)
        options = f"--scheduler={address}", "--shards=1", "--retries=0", f"--timeout={timeout}"
        farm = self.start_farm(*options, before_shard=HANG_ONCE)
        self.await_text("busy", "\n")
        return farm, worker, address

    def await_message(self, farm: "subprocess.Popen[str]", text: str) -> None:
        assert farm.stderr is not None
        seen = b""
        while text.encode() not in seen:
            self.assertTrue(select.select([farm.stderr], [], [], PATIENCE)[0], seen)
            more = os.read(farm.stderr.fileno(), 1)
            self.assertTrue(more, seen)
            seen += more

    def finish(self, farm: "subprocess.Popen[str]", status: int) -> str:
        messages = farm.communicate(timeout=PATIENCE)[1]
        self.assertEqual(farm.returncode, status, messages)
        self.assertEqual((self.folder / "farm.xml").exists(), status == 0)
        return messages

    def await_text(self, name: str, ending: str) -> str:
        path, deadline = self.folder / name, time.monotonic() + PATIENCE
        while not (path.exists() and path.read_text().endswith(ending)):
            self.assertLess(time.monotonic(), deadline, f"{name} was never written")
            time.sleep(0.02)
        return path.read_text()

    def tries(self) -> int:
        return len((self.folder / "tries").read_text().splitlines())

    def assert_same_as_one_run(self) -> None:
        subprocess.run([BAKE, *LEVEL, "-o", "one.xml"], cwd=self.folder, capture_output=True, check=True)
        self.assertTrue((self.folder / "farm.xml").read_bytes() == (self.folder / "one.xml").read_bytes())

    def test_survives_a_worker_killed_during_a_shard(self) -> None:
        address = self.start_scheduler()
        workers = {process.pid: process for process in (self.start_worker(address), self.start_worker(address))}
        options = f"--scheduler={address}", "--workers=2", "--shards=4", "--retries=0"
        farm = self.start_farm(*options, before_shard=HANG_ONCE)
        stop(workers[int(self.await_text("busy", "\n"))])
        self.finish(farm, 0)
        self.assertGreater(self.tries(), 4)
        self.assert_same_as_one_run()

    def test_retries_a_crash_on_a_local_cluster(self) -> None:
        self.finish(self.start_farm("--shards=2", before_shard="if mkdir first; then kill -KILL $$; fi"), 0)
        self.assertEqual(self.tries(), 3)
        self.assert_same_as_one_run()

    def test_gives_up_after_the_retries(self) -> None:
        farm = self.start_farm("--shards=1", "--retries=1", before_shard="echo no space >&2; exit 3")
        self.assertIn("shard 1/1 failed: bake ended with status 3\nno space", self.finish(farm, 3))
        self.assertEqual(self.tries(), 2)

    def test_shows_bad_input_and_does_not_retry(self) -> None:
        self.assertIn("absent.obj", self.finish(self.start_farm("--shards=1", level=["absent.obj"]), 2))
        self.assertEqual(self.tries(), 1)

    def test_shows_a_failed_check_and_does_not_retry(self) -> None:
        farm = self.start_farm("--shards=1", before_shard="echo warning: no texture >&2; exit 1")
        self.assertIn("shard 1/1 failed a check:\nwarning: no texture", self.finish(farm, 1))
        self.assertEqual(self.tries(), 1)

    def test_gives_up_when_no_worker_comes(self) -> None:
        messages = self.finish(self.start_farm(f"--scheduler={self.start_scheduler()}", "--timeout=2"), 3)
        self.assertIn("Waiting up to 2 s for workers: the scheduler has 0 of 1", messages)
        self.assertIn("the scheduler has 0 of 1 workers after 2 s", messages)

    def test_gives_up_when_the_workers_are_gone(self) -> None:
        farm, worker, _ = self.start_busy_farm(timeout=2)
        stop(worker)
        messages = self.finish(farm, 3)
        self.assertEqual(messages.count("Waiting up to 2 s for workers"), 1, messages)
        self.assertIn("all workers are gone, and none joined in 2 s", messages)
        self.assertNotIn("Traceback", messages)

    def test_goes_on_when_a_worker_joins_in_time(self) -> None:
        farm, worker, address = self.start_busy_farm(timeout=PATIENCE)
        stop(worker)
        self.await_message(farm, "for workers: the scheduler has none left")
        self.start_worker(address)
        self.assertIn("A worker has joined", self.finish(farm, 0))
        self.assert_same_as_one_run()

    def test_lets_a_busy_worker_outlast_the_timeout(self) -> None:
        messages = self.finish(self.start_farm("--shards=1", "--timeout=2", before_shard="sleep 4"), 0)
        self.assertNotIn("Waiting", messages)
        self.assertEqual(self.tries(), 1)

    def test_names_a_scheduler_lost_while_waiting_for_workers(self) -> None:
        farm, worker, _ = self.start_busy_farm(timeout=3)
        stop(worker)
        self.await_message(farm, "for workers: the scheduler has none left")
        stop(self.scheduler)
        messages = self.finish(farm, 3)
        self.assertIn("the scheduler was lost", messages)
        self.assertNotIn("Traceback", messages)

    def test_names_an_unreachable_scheduler(self) -> None:
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
            messages = self.finish(self.start_farm(f"--scheduler={address}", "--timeout=1"), 3)
        self.assertIn(f"cannot reach the scheduler at {address}", messages)
        self.assertNotIn("Traceback", messages)


if __name__ == "__main__":
    unittest.main()
