"""A hash table of pair keys over packed arrays. A dict would make an object of each key that it is asked for."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

SPARSENESS: Final[i64] = 4  # buckets to a key, at least: then the first bucket tried is nearly always the last


@final
class KeyTable:
    """Numbers keys from 0, in the order of adding."""

    def __init__(self, room: i64) -> None:
        self.keys = vec[i64](capacity=room)
        self.buckets = empty_buckets(room)

    def find(self, key: i64) -> i64:
        """A key's number, or -1."""
        return i64(self.buckets[self.bucket_of(key)])

    def add(self, key: i64) -> bool:
        """Tells whether the key is new."""
        bucket = self.bucket_of(key)
        if self.buckets[bucket] >= 0:
            return False
        self.buckets[bucket] = i32(len(self.keys))
        self.keys = append(self.keys, key)
        if SPARSENESS * len(self.keys) > len(self.buckets):
            self.buckets = empty_buckets(len(self.keys))
            for number in range(len(self.keys)):
                self.buckets[self.bucket_of(self.keys[number])] = i32(number)
        return True

    def bucket_of(self, key: i64) -> i64:
        mask = len(self.buckets) - 1
        bucket = key & mask
        stride = (key >> 32) | 1  # odd, so that it visits every bucket
        while self.buckets[bucket] >= 0 and self.keys[i64(self.buckets[bucket])] != key:
            bucket = (bucket + stride) & mask
        return bucket


def empty_buckets(room: i64) -> vec[i32]:
    size: i64 = 16
    while size < SPARSENESS * room:
        size *= 2
    return vec[i32]([-1] * size)
