"""The gateway's end of a link to device.c. docs/packets.md explains it."""

import sqlite3
import struct
from collections.abc import Iterable, Sequence
from pathlib import Path

import aglar

CIPHER, KEY_SIZE, NONCE_SIZE = "schwaemm256-128", 16, 32
HEADER = struct.Struct(">II")  # the device's id and a counter

Reading = tuple[int, bytes]  # the device's id and its data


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

    def keys(self, devices: Iterable[int], direction: bytes) -> list[bytes]:
        names = [(self.master_key, b"device %d" % device) for device in devices]
        uses = [(device_key, direction) for device_key in aglar.derive_key_many(names)]
        return aglar.derive_key_many(uses, size=KEY_SIZE)

    def seal(self, device: int, data: bytes) -> bytes:
        with self.database:  # committed before the counter is used
            rows = self.database.execute(
                "UPDATE devices SET sent = sent + 1 WHERE id = ? AND sent < ? RETURNING sent",
                (device, 2**32 - 1),
            ).fetchall()
        if not rows:
            raise Refused(f"device {device} is not enrolled, or has used up its counters")
        header = HEADER.pack(device, rows[0][0])
        cipher = aglar.aead(CIPHER, *self.keys([device], b"downlink"))
        return header + cipher.encrypt(header.ljust(NONCE_SIZE, b"\0"), data, header)

    def open_many(self, packets: Sequence[bytes]) -> list[Reading | Refused]:
        """What each packet holds, or why it must be dropped. No packet is accepted twice."""
        # A packet that is too short for a header has no tag either, and so fails below.
        headers = [packet[: HEADER.size].ljust(HEADER.size) for packet in packets]
        fields = [HEADER.unpack(header) for header in headers]
        keys = self.keys((device for device, _ in fields), b"uplink")
        opened = aglar.decrypt_many(
            CIPHER,
            [
                (key, header.ljust(NONCE_SIZE, b"\0"), packet[HEADER.size :], header)
                for key, header, packet in zip(keys, headers, packets, strict=True)
            ],
        )
        with self.database:  # one commit for them all, before any data is used
            return [
                self._accept(device, counter, data)
                for (device, counter), data in zip(fields, opened, strict=True)
            ]

    def _accept(self, device: int, counter: int, data: bytes | None) -> Reading | Refused:
        if data is None:
            return Refused("forged or damaged")
        fresh = self.database.execute(  # the counter is believed only now that the tag has held
            "UPDATE devices SET received = ? WHERE id = ? AND received < ?",
            (counter, device, counter),
        ).rowcount
        return (device, data) if fresh else Refused(f"a replay, or device {device} is not enrolled")

    def open(self, packet: bytes) -> Reading:
        (result,) = self.open_many([packet])
        if isinstance(result, Refused):
            raise result
        return result
