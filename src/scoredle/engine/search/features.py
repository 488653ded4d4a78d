"""Words as sets of features, which decide both legality and which guesses are redundant.

A word of n letters has 2n features: "letter x stands at place i" for each place, and "there are
at least k copies of x" for each copy. The pattern of a guess tells which of its features the
answer has, no more and no less. Hard mode demands the features that were confirmed; strict mode
also forbids those that were denied.
"""

import numpy as np

from scoredle.engine.arrays import Bytes, Codes, Ints, Numbers
from scoredle.engine.kernels import helper
from scoredle.engine.lanes import LANES, any_lane, load, padded, spread, store
from scoredle.engine.search.state import HARD, STRICT, Node, Search


def feature_codes(words: Codes) -> Numbers:
    """The features of each word, named alike in every table of one dictionary."""
    length = words.shape[1]
    letters = np.ascontiguousarray(words.T, np.int32)  # NumPy is slow along short rows
    places = np.arange(length, dtype=np.int32)[:, None]
    earlier_copies = [(letters[:at] == letters[at]).sum(0, np.int32) for at in range(length)]
    first = letters * 2 * length
    return np.concatenate([first + places, first + length + earlier_copies]).T


def list_features(codes: Numbers) -> tuple[Numbers, Bytes]:
    """The feature numbers of each word, and for each feature a bitset of the words with it."""
    numbering = np.cumsum(np.bincount(codes.ravel("K")) > 0, dtype=np.int32) - 1
    features, words = numbering.take(codes), np.arange(len(codes))
    with_feature = np.zeros((numbering[-1] + 1, padded(len(codes) // 8 + 1)), np.uint8)
    offsets, bits = words >> 3, (1 << (words & 7)).astype(np.uint8)
    for some in features.T.astype(np.int64):  # no bit is set twice, so adding them is right
        np.add.at(with_feature.ravel(), some * with_feature.shape[1] + offsets, bits)
    return features, with_feature


def letter_features(codes: Ints, length: int) -> Numbers:
    """For each of these sorted features, the place of the one that says that its letter occurs."""
    return np.searchsorted(codes, codes - codes % (2 * length) + length).astype(np.int32)


def feature_sets(features: Numbers, count: int) -> Bytes:
    """For each word, a bitset of its features."""
    flags = np.zeros((len(features), count), np.bool_)
    np.put_along_axis(flags, features, True, axis=1)
    return np.packbits(flags, axis=1, bitorder="little")


@helper
def in_bitset(bitsets: Bytes, row: int, member: int) -> bool:
    return bool(bitsets[row, member >> 3] >> (member & 7) & 1)


@helper
def _has_feature(s: Search, node: Node, feature: int) -> bool:
    """Whether the node's answers have a feature of the last guess, on which they all agree."""
    return in_bitset(s.answer_features, s.members[node.level, node.start], feature)


@helper
def restricts(s: Search, node: Node, feature: int) -> bool:
    """Whether a feature of the last guess narrows the legal guesses further."""
    is_new = not s.known[node.level - 1, feature]
    return is_new & ((s.mode == STRICT) | _has_feature(s, node, feature))  # without a branch


@helper
def rules_key(s: Search, node: Node) -> tuple[int, int]:
    """A key for the features that restrict the node. With its answers, they fix what is legal."""
    parent = s.frames[node.level - 1]
    low, high = parent.rules_low, parent.rules_high
    for index in range(s.features.shape[1]):
        feature = s.features[parent.guess, index]
        mask = -int(restricts(s, node, feature))
        low ^= s.feature_keys[feature, 0] & mask
        high ^= s.feature_keys[feature, 1] & mask
    return low, high


@helper
def restrict_guesses(s: Search, node: Node) -> None:
    """Work out the node's legal guesses from its parent's."""
    level, legal, known, width = node.level, s.legal, s.known, s.legal.shape[1]
    frame = s.frames[level]
    frame.rules_low, frame.rules_high = rules_key(s, node)
    for start in range(0, known.shape[1], LANES):
        store(
            known, level * known.shape[1] + start, load(known, (level - 1) * known.shape[1] + start)
        )
    for start in range(0, width, LANES):
        store(legal, level * width + start, load(legal, (level - 1) * width + start))
    for index in range(s.features.shape[1]):
        feature = s.features[s.frames[level - 1].guess, index]
        if restricts(s, node, feature):
            known[level, feature] = True
            flip = 0 if _has_feature(s, node, feature) else 0xFF
            for start in range(0, width, LANES):
                agree = load(s.with_feature, feature * width + start) ^ flip
                store(legal, level * width + start, load(legal, level * width + start) & agree)
    s.control[0].work += width // 4


@helper
def drop_dominated(s: Search, node: Node, count: int) -> int:
    """Drop the candidates that an earlier one makes needless, and give the number kept.

    In normal mode, a feature that all the answers have, or none, tells nothing. A guess with all
    the telling features of another splits every subset at least as finely, so it is at least as
    good here and everywhere below, unless the other can itself win.

    In hard mode, telling more also forbids more. There, guesses are interchangeable only if they
    agree in every feature that some answer has, as no other can ever be shown or demanded.
    """
    level, telling, kept_with = node.level, s.telling, s.kept_with_feature
    features, width = s.features, kept_with.shape[1]
    _mark_telling_features(s, node)
    kept = 0
    for candidate in range(count):
        guess = s.candidates[level, candidate]
        if kept % (8 * LANES) == 0:
            for row in range(len(kept_with)):
                store(kept_with, row * width + kept // 8, spread(kept_with, 0))
        # The last rows sort the kept guesses by their number of telling features, in hard mode.
        peers = len(telling)
        for index in range(features.shape[1] if s.mode == HARD else 0):
            peers += telling[features[guess, index]]
        if is_member(s, node, s.answer_of[guess]) or not _is_covered(s, guess, peers, kept):
            # One that must fit is not legal everywhere below, so it stands in for no other.
            kept_with[peers, kept >> 3] |= (s.must_fit[guess] == 0) << (kept & 7)
            for index in range(features.shape[1]):
                kept_with[features[guess, index], kept >> 3] |= 1 << (kept & 7)
            s.candidates[level, kept] = guess
            s.candidate_merits[level, kept] = s.candidate_merits[level, candidate]
            kept += 1
    s.control[0].work += 150 * count
    return kept


@helper
def count_holders(s: Search, node: Node) -> None:
    """Fill `s.telling` with the number of the node's answers that have each feature."""
    holders = s.telling
    for feature in range(len(holders)):
        holders[feature] = 0
    for member in range(node.start, node.start + node.size):
        for index in range(s.features.shape[1]):
            holders[s.features[s.guess_of[s.members[node.level, member]], index]] += 1


@helper
def _mark_telling_features(s: Search, node: Node) -> None:
    count_holders(s, node)
    holders = s.telling
    for feature in range(len(holders)):
        holders[feature] = holders[feature] > 0 and (s.mode == HARD or holders[feature] < node.size)


@helper
def _is_covered(s: Search, guess: int, peers: int, kept: int) -> bool:
    """Whether one of the kept guesses in the row `peers` has all this one's telling features."""
    kept_with, features, width = s.kept_with_feature, s.features, s.kept_with_feature.shape[1]
    for start in range(0, (kept + 7) // 8, LANES):
        rivals = load(kept_with, peers * width + start)
        for index in range(features.shape[1]):
            if s.telling[features[guess, index]]:
                rivals &= load(kept_with, features[guess, index] * width + start)
        if any_lane(rivals != 0):
            return True
    return False


@helper
def is_member(s: Search, node: Node, answer: int) -> bool:
    low, high = node.start, node.start + node.size - 1
    while answer >= 0 and low < high:
        middle = (low + high) // 2
        if s.members[node.level, middle] < answer:
            low = middle + 1
        else:
            high = middle
    return bool(s.members[node.level, low] == answer)
