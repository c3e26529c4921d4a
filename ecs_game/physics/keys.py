"""A hash table of whole numbers over packed arrays. A dict would make an object of each key that it is asked for."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from .packed import nones, zeros_i32

SPARSENESS: Final[i64] = 4  # buckets to a key, at least: then the first bucket tried is nearly always the last
TAG_PRIME: Final = 2**59 - 55  # two tags, added to the key of two entities, still fit a machine word
TAG_FACTOR: Final = 0x4F1BBCDCBFA53E1


@final
class KeyTable:
    """Numbers keys from 0, in the order of adding."""

    def __init__(self, room: i64 = 0) -> None:
        self.keys = vec[i64](capacity=room)
        self.buckets = empty_buckets(room)

    def number_of(self, key: i64) -> i64:
        """Or -1."""
        return i64(self.buckets[bucket_of(self.keys, self.buckets, key)])

    def numbers_of(self, wanted: vec[i64]) -> vec[i32]:
        keys, buckets = self.keys, self.buckets
        numbers = zeros_i32(len(wanted))
        for index in range(len(wanted)):
            numbers[index] = buckets[bucket_of(keys, buckets, wanted[index])]
        return numbers

    def add(self, key: i64) -> bool:
        """Tells whether the key is new."""
        bucket = bucket_of(self.keys, self.buckets, key)
        if self.buckets[bucket] >= 0:
            return False
        self.buckets[bucket] = i32(len(self.keys))
        self.keys = append(self.keys, key)
        if SPARSENESS * len(self.keys) > len(self.buckets):
            self.buckets = empty_buckets(len(self.keys))
            for number in range(len(self.keys)):
                self.buckets[bucket_of(self.keys, self.buckets, self.keys[number])] = i32(number)
        return True

    def keep_first(self, count: i64) -> None:
        """Forget the later keys. Newest first, as no key had to step past a newer one."""
        keys, buckets = self.keys, self.buckets
        for number in range(len(keys) - 1, count - 1, -1):
            buckets[bucket_of(keys, buckets, keys[number])] = -1
        self.keys = keys[:count]


def bucket_of(keys: vec[i64], buckets: vec[i32], key: i64) -> i64:
    """The bucket that holds a key's number, or the empty one that would."""
    mask = len(buckets) - 1
    bucket = key & mask
    while buckets[bucket] >= 0 and keys[i64(buckets[bucket])] != key:
        bucket = (bucket + ((key >> 32) | 1)) & mask  # an odd stride visits every bucket
    return bucket


def empty_buckets(room: i64) -> vec[i32]:
    size: i64 = 16
    while size < SPARSENESS * room:
        size *= 2
    return nones(size)


def tag_of(*terms: int) -> i64:
    """A name for one shape of many, never 0. Two of them are alike once in 2**59."""
    tag = 1
    for term in terms:
        tag = (tag + term) * TAG_FACTOR % TAG_PRIME
    return tag + 1
