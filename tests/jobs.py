"""Work for a helper process, which must be able to import it."""

import os
import time

from scoredle.server.processes import READING_BYTES


def process_id(check):
    return os.getpid()


def endless(check):
    while not check():
        pass


def greedy(check):
    return len(bytearray(READING_BYTES))


def deaf(check):
    """One step of C, during which no Python code runs."""
    return sum(range(10**10))


def asleep(check):
    time.sleep(120)


def dying(check):
    os._exit(1)


def faulty(check):
    return 1 / 0
