"""The gateway's end of a link to device.c. docs/packets.md explains it."""

import sqlite3
import struct
from pathlib import Path

import aglar

CIPHER, KEY_SIZE, NONCE_SIZE = "schwaemm256-128", 16, 32
HEADER = struct.Struct(">II")  # the device's id and a counter


class Refused(Exception):
    """A packet must be dropped, or cannot be made."""


def create_database(path: Path) -> None:
    """Once for each master key: a second time would repeat its nonces and let replays in."""
    database = sqlite3.connect(path)
    database.execute("CREATE TABLE devices (id INTEGER PRIMARY KEY, sent, received)")
    database.close()


class Gateway:
    def __init__(self, master_key: bytes, path: Path) -> None:
        self.master_key = master_key
        # mode=rw: a lost database is an error, not a fresh start.
        self.database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)
        self.database.execute("PRAGMA synchronous = EXTRA")  # a commit survives a power cut

    def enroll(self, device: int) -> None:
        with self.database:
            self.database.execute("INSERT INTO devices VALUES (?, 0, 0)", (device,))

    def key(self, device: int, direction: bytes) -> bytes:
        device_key = aglar.derive_key(self.master_key, b"device %d" % device)
        return aglar.derive_key(device_key, direction, size=KEY_SIZE)

    def seal(self, device: int, data: bytes) -> bytes:
        with self.database:  # committed before the counter is used
            rows = self.database.execute(
                "UPDATE devices SET sent = sent + 1 WHERE id = ? AND sent < ? RETURNING sent",
                (device, 2**32 - 1),
            ).fetchall()
        if not rows:
            raise Refused(f"device {device} is not enrolled, or has used up its counters")
        header = HEADER.pack(device, rows[0][0])
        cipher = aglar.aead(CIPHER, self.key(device, b"downlink"))
        return header + cipher.encrypt(header.ljust(NONCE_SIZE, b"\0"), data, header)

    def open(self, packet: bytes) -> tuple[int, bytes]:
        """Returns the device's id and its data, at most once for each packet."""
        header, sealed = packet[: HEADER.size], packet[HEADER.size :]
        if len(header) < HEADER.size:
            raise Refused("too short")
        device, counter = HEADER.unpack(header)
        cipher = aglar.aead(CIPHER, self.key(device, b"uplink"))
        try:
            data = cipher.decrypt(header.ljust(NONCE_SIZE, b"\0"), sealed, header)
        except aglar.InvalidTag:
            raise Refused("forged or damaged") from None
        with self.database:  # believed only now, and committed before the data is used
            fresh = self.database.execute(
                "UPDATE devices SET received = :counter WHERE id = :id AND received < :counter",
                {"id": device, "counter": counter},
            ).rowcount
        if not fresh:
            raise Refused(f"a replay, or device {device} is not enrolled")
        return device, data
