"""What is known about positions that were met before. A game's threads and tables share it.

A position's key is the XOR of random 128-bit keys for its answers, its guesses left and the clues
that restrict its guesses. A bucket is locked while in use, so no entry is ever seen half written.
A thread that finds it locked goes on without it: forgetting costs time, never correctness.

The part in use doubles as it fills, so that a short search touches little memory.
"""

import sys
from typing import Any, NamedTuple

import numpy as np

from scoredle.engine.arrays import Bytes, Records, aligned
from scoredle.engine.kernels import helper
from scoredle.engine.lanes import prefetch
from scoredle.engine.pointers import atomic_load, atomic_swap
from scoredle.engine.search.state import EXACT, NONE, ROUGH, Search
from scoredle.engine.search.stops import should_stop

_ENTRY = np.dtype(
    [
        ("lock", np.uint8),  # only that of a bucket's first entry is used
        ("status", np.uint8),
        ("size", np.uint16),  # 0 while the entry is free
        ("guess", np.int32),
        ("bound", np.int64),
        ("key_low", np.int64),
        ("key_high", np.int64),
    ]
)
_BUCKET = 4
_BUCKET_BYTES = _BUCKET * _ENTRY.itemsize
_FIRST_BITS, _MOST_BITS = 10, 36
_ROOM_TO_SPARE = 0 if sys.platform == "emscripten" else 1 << 28  # a browser's heap never shrinks
_LOOKUP_WORK, _MOVING_WORK = 150, 50

# The bytes of Search.signals.
_BITS = 0  # the memo uses 2 ** this many buckets
_GROWING = 1


class Memo(NamedTuple):
    entries: Records
    signals: Bytes


def new_memo(memory: int) -> Memo:
    """An empty memo of at most `memory` bytes, or less if the system does not grant that."""
    wanted = bits = min(max(memory // _BUCKET_BYTES, 1).bit_length() - 1, _MOST_BITS)
    while bits and not _can_reserve(_bytes_with_overhead(bits)):
        bits -= 1
    bits = bits if bits == wanted else max(bits - 2, 0)  # other searches need their share of a cap
    signals = aligned(2, np.dtype(np.uint8))
    signals[_BITS] = min(bits, _FIRST_BITS)
    return Memo(aligned(_BUCKET << bits, _ENTRY), signals)


def _bytes_with_overhead(bits: int) -> int:
    """The bytes of a memo, of the workers' logs of scans, and of whatever else comes later."""
    return (_BUCKET_BYTES << bits) * 5 // 4 + _ROOM_TO_SPARE * (bits > _FIRST_BITS)


def _can_reserve(size: int) -> bool:
    try:
        np.empty(size, np.uint8)
    except MemoryError:
        return False
    return True


@helper
def _bucket_of(s: Search, key_low: int) -> int:
    return key_low & ((1 << atomic_load(s.signals, _BITS)) - 1)


@helper
def _lock(s: Search, bucket: int) -> bool:
    return not atomic_swap(s.memo_locks, bucket * _BUCKET_BYTES, 1)


@helper
def _unlock(s: Search, bucket: int) -> None:
    atomic_swap(s.memo_locks, bucket * _BUCKET_BYTES, 0)


@helper
def _slot_for(s: Search, bucket: int, key_low: int, key_high: int) -> Any:
    """The entry with this key, or else the smallest position, which is the cheapest to redo."""
    smallest = s.memo[bucket * _BUCKET]
    for slot in range(bucket * _BUCKET, (bucket + 1) * _BUCKET):
        entry = s.memo[slot]
        if entry.key_low == key_low and entry.key_high == key_high:
            return entry
        if entry.size < smallest.size:
            smallest = entry
    return smallest


@helper
def recall(s: Search, key_low: int, key_high: int) -> tuple[int, int, int]:
    """The bound, the status and the guess that are remembered under a key; or 0, ROUGH, NONE."""
    s.control[0].work += _LOOKUP_WORK
    bucket, bound, status, guess = _bucket_of(s, key_low), 0, ROUGH, NONE
    prefetch(s.memo_locks, bucket * _BUCKET_BYTES)  # or the lock would wait for half of it first
    if _lock(s, bucket):
        entry = _slot_for(s, bucket, key_low, key_high)
        if entry.key_low == key_low and entry.key_high == key_high:
            bound, status, guess = entry.bound, entry.status, entry.guess
        _unlock(s, bucket)
    return bound, status, NONE if guess == NONE else s.guess_of_id[guess]


@helper
def remember(
    s: Search, key_low: int, key_high: int, size: int, bound: int, status: int, guess: int
) -> None:
    """Record a position, unless more is known about it already."""
    bucket = _bucket_of(s, key_low)
    if not _lock(s, bucket):
        return
    guess = NONE if guess == NONE else s.word_ids[guess]
    entry = _slot_for(s, bucket, key_low, key_high)
    is_new = entry.key_low != key_low or entry.key_high != key_high
    is_crowded = is_new and entry.size > 0
    if is_new or status == EXACT:
        entry.key_low, entry.key_high, entry.size = key_low, key_high, min(size, 0xFFFF)
        entry.bound, entry.status, entry.guess = bound, status, guess
    elif entry.status != EXACT:
        entry.bound = max(entry.bound, bound)
        if status > entry.status:
            entry.status, entry.guess = status, guess
    _unlock(s, bucket)
    if is_crowded:
        _note_eviction(s)


@helper
def _note_eviction(s: Search) -> None:
    """Double the part in use once evictions are no longer rare."""
    control = s.control[0]
    control.evictions += 1
    buckets = 1 << atomic_load(s.signals, _BITS)
    if control.evictions < buckets // 64 or atomic_swap(s.signals, _GROWING, 1):
        return
    control.evictions = 0
    bits = atomic_load(s.signals, _BITS)
    if _BUCKET << bits < len(s.memo):
        atomic_swap(s.signals, _BITS, bits + 1)
        for bucket in range(1 << bits):
            control.work += _MOVING_WORK
            if not should_stop(s):
                _share_out(s, bucket, bucket + (1 << bits))
    atomic_swap(s.signals, _GROWING, 0)


@helper
def _share_out(s: Search, old: int, new: int) -> None:
    """Move the entries of an old bucket that now belong in its new twin."""
    if not _lock(s, old):
        return
    if _lock(s, new):
        for slot in range(old * _BUCKET, (old + 1) * _BUCKET):
            entry = s.memo[slot]
            if entry.size and _bucket_of(s, entry.key_low) == new:
                moved = _slot_for(s, new, entry.key_low, entry.key_high)
                moved.key_low, moved.key_high = entry.key_low, entry.key_high
                moved.size, moved.bound = entry.size, entry.bound
                moved.status, moved.guess = entry.status, entry.guess
                entry.size = entry.key_low = entry.key_high = 0
        _unlock(s, new)
    _unlock(s, old)
