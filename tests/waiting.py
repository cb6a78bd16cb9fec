"""Waits for another process. The patience only keeps a broken test from hanging."""

import time

PATIENCE = 180


def wait_until(condition, pause=0.05):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
