"""The data that the search works on.

Answers are numbered by falling weight, and every list of answers keeps that order. Guesses are
numbered by falling merit at the root. A *level* counts the guesses made since the root.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np

from scoredle.engine.arrays import Bytes, Codes, Floats, Ints, Numbers, Records

NONE = -1  # in place of a guess or an answer
NORMAL, HARD, STRICT = range(3)

# What a node's bound is worth. Each status includes those before it.
ROUGH = 0  # a lower bound
SCANNED = 1  # a lower bound that no scan can raise; the node's guess has the highest merit
EXACT = 2  # the cost of best play, which starts with the node's guess


class Node(Protocol):
    """A position: the answers `members[level, start : start + size]`, and the guesses left."""

    level: int
    start: int
    size: int
    weight: int
    left: int
    bound: int
    status: int
    guess: int
    asked: int  # how often it has been asked for its share of its parent's slack
    aim: int  # an estimate of its total, if its parent is large enough to want one
    key_low: int
    key_high: int
    merit: int  # no guess has more; once `first_try` is known, some guess has this much
    lost: int  # a lower bound on the weight that is lost
    is_settled: int  # whether some strategy loses no more than that
    first_try: int  # that strategy's first guess; until then, that of highest merit or NONE
    suspicion: int  # how promising it is as a place to find losses


class Frame(Protocol):
    """The node that is being searched at a level."""

    view_number: int
    outer_view: int  # the one that it was entered with
    used: int  # the cells of the arena that its own view and those above it take
    is_divided: int  # whether its groups take the views of its parts
    rules_low: int  # the key of the clues that decide which guesses are legal
    rules_high: int
    visit: int  # marks this node's guesses in `tried`
    work_before: int
    packed: int  # whether its candidates have been made its view, or that was tried
    has_refuted: int  # whether `refuted` is about this node
    tries: int
    listed: int  # how many candidates there are, or NONE before they are listed
    cursor: int
    guess: int  # the one being tried
    group_count: int  # its groups that are not yet closed forms
    lost: int  # what it loses at least, by the sizes of its groups


class View(Protocol):
    """A copy of some rows and columns of the table. View 0 is the table; level n has view n + 1.

    The views of parts come after those.
    """

    columns: int


class Control(Protocol):
    """One worker's settings and counters."""

    breadth: int  # guesses tried at each node; a narrow search proves nothing
    salt: int  # keeps the results of each breadth apart in the memo
    granted: int  # the reading of `work` at which to ask for more
    ask: int  # the address of the function that grants it
    work: int  # roughly processor cycles, but the same on every machine
    nodes: int
    stopped: int
    stamp: int
    evictions: int
    logged: int  # the cells of `scan_log` that were ever written
    arena_start: int
    arena_end: int


def records(fields: type, shape: Any) -> Records:
    """An array of zeroed records with the integer fields of a class above."""
    return np.zeros(shape, np.dtype([(name, np.int64) for name in fields.__annotations__]))


class Search(NamedTuple):
    """All that one worker's kernels see."""

    # Shared by all workers, and fixed.
    mode: int
    must_fit: Bytes  # by guess: whether it is legal only where it may be the answer
    is_monotonic: int  # none must, so more answers never make a position easier
    stride: int  # answer a's label under guess g is cells[a * stride + g]
    weights: Ints
    guess_of: Numbers  # by answer
    answer_of: Numbers  # by guess, or NONE
    word_ids: Numbers  # by guess: its name in the memo, which other tables share
    guess_of_id: Numbers
    features: Numbers  # by guess
    with_feature: Bytes  # by feature, a bitset of guesses
    letter_features: Numbers  # by feature
    answer_features: Bytes  # by answer, a bitset of features
    answer_keys: Ints
    feature_keys: Ints
    left_keys: Ints

    # Shared and changing.
    cells: Codes  # the table, then an arena for each worker's views
    memo: Records
    memo_locks: Bytes
    signals: Bytes

    # By level.
    frames: Records
    nodes: Records
    order: Numbers  # of `nodes`, largest first
    members: Numbers
    candidates: Numbers
    candidate_merits: Numbers
    tried: Ints
    legal: Bytes  # a bitset of guesses
    refuted: Bytes  # a bitset of guesses that lose too much
    known: Bytes  # by feature: whether it restricts the legal guesses

    # By view.
    views: Records
    rows: Ints  # by answer, its first cell
    column_of: Numbers  # by guess; stale for one that the view does not hold
    guess_in: Numbers  # by column
    ceilings: Numbers  # by column, falling: no merit on a subset is higher
    spans: Numbers  # by vector of columns: its labels are below this

    # Shared, by the number of guesses left, from three on.
    trap_counts: Ints
    trap_locks: Bytes
    trap_marks: Ints
    trap_members: Numbers
    trap_rules: Numbers

    refuting_from: int  # the number of untried candidates from which alike ones are refuted
    aiming_from: int  # the size from which a node's groups are given aims

    # Parts.
    dividing_work: int
    shared: Numbers  # the features that divide a node
    part_views: Numbers  # by answer

    # Earlier scans.
    sharing_from: int  # the size from which a node's groups use them
    scan_log: Numbers
    similar_scans: Ints  # places in the log, the newest first

    # Scratch.
    control: Records
    blame: Floats  # by answer: how often its groups were found to lose
    labels: Numbers  # by member
    marks: Numbers  # by answer; zero between lookups
    similar_found: Ints
    tallies: Ints  # by label; zero between splits
    places: Numbers  # by label
    shown: Ints
    prizes: Numbers  # by column; zero between scans
    top_prizes: Numbers  # by vector; likewise
    by_label: Ints
    scanned_rows: Ints
    runs: Ints
    planes: Codes
    lane_counts: Codes
    lane_bits: Bytes
    lane_merits: Numbers
    found: Numbers
    buckets: Numbers
    telling: Numbers
    verdicts: Numbers  # by feature
    conditions: Numbers
    kept_with_feature: Bytes
