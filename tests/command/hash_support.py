"""What the tests of aglar hash share."""

import functools
import os
import resource
import select

from oracle import HASHES

LEAF = 65536


@functools.cache
def digest(data, algorithm="esch256", length=32):
    return HASHES[algorithm].digest(data, length).hex().encode()


def write(name, data):
    with open(name, "wb") as file:
        file.write(data)
    return name


def digests_in(output):
    return [line.split()[0] for line in output.splitlines()]


def limited(**limits):
    """For preexec_fn, as in limited(NOFILE=5)."""

    def apply():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return apply


def read_until(fd, ending):
    """Waits for output that must come without any further input."""
    seen = b""
    while not seen.endswith(ending):
        assert select.select([fd], [], [], 60)[0], seen
        more = os.read(fd, 1)
        assert more, seen
        seen += more
    return seen
