"""Work for a helper process, which must be able to import it."""

import os

from scoredle.server.processes import READING_BYTES


def process_id(check):
    return os.getpid()


def endless(check):
    while not check():
        pass


def greedy(check):
    return len(bytearray(READING_BYTES))
