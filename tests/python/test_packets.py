"""examples/packets: the device in C and the gateway in Python, through power cuts and replays."""

import os
import random
import re
import runpy
import sqlite3
import subprocess
from ctypes import (
    CDLL,
    CFUNCTYPE,
    Structure,
    addressof,
    byref,
    c_bool,
    c_size_t,
    c_ubyte,
    c_uint,
    c_uint32,
    c_void_p,
    create_string_buffer,
    memmove,
    string_at,
)
from itertools import product
from pathlib import Path

import aglar
import pytest

TOP = Path(__file__).resolve().parents[2]
EXAMPLE = TOP / "examples" / "packets"
LIBRARY = Path(os.environ.get("AGLAR", TOP / "build" / "aglar")).resolve().parent / "lib"
MASTER = bytes(range(32))
RECORD, OVERHEAD, RESERVATION = 16, 24, 1024
ERASED = b"\xff" * RECORD

example = runpy.run_path(str(EXAMPLE / "gateway.py"))
Gateway, Refused = example["Gateway"], example["Refused"]
Read, Write = CFUNCTYPE(None, c_uint, c_void_p), CFUNCTYPE(c_bool, c_uint, c_void_p)


class Storage(Structure):
    _fields_ = [("read", Read), ("write", Write)]


class Device:
    """device.c on two slots of memory. After `cut(n, tear)`, write n is torn and the power off."""

    def __init__(self, firmware, number=7, master=MASTER):
        self.firmware, self.number = firmware, number
        self.key = aglar.derive_key(master, b"device %d" % number)
        self.slots, self.writes, self.cut_at, self.off = [ERASED, ERASED], 0, None, False
        self.storage = Storage(Read(self.read), Write(self.write))
        assert firmware.device_provision(self.key, byref(self.storage))
        assert self.boot()

    def read(self, slot, record):
        memmove(record, self.slots[slot], RECORD)

    def write(self, slot, record):
        if not self.off:
            new, self.off = string_at(record, RECORD), self.writes == self.cut_at
            self.slots[slot] = self.tear(self.slots[slot], new) if self.off else new
            self.writes += 1
        return not self.off

    def cut(self, write, tear):
        self.cut_at, self.tear = self.writes + write, tear

    def boot(self):
        self.ram, self.cut_at, self.off = create_string_buffer(b"\xaa" * 256), None, False
        return self.firmware.device_start(self.ram, self.number, self.key, byref(self.storage))

    def seal(self, data=b"21.5"):
        packet = create_string_buffer(len(data) + OVERHEAD)
        sealed = self.firmware.device_seal(self.ram, packet, data, c_size_t(len(data)))
        return packet.raw if sealed else None

    def open(self, packet):
        data = create_string_buffer(max(len(packet) - OVERHEAD, 0))
        if self.firmware.device_open(self.ram, data, packet, c_size_t(len(packet))):
            return data.raw
        assert not any(data.raw)
        return None


def counter(packet):
    return int.from_bytes(packet[4:8], "big")


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    path = tmp_path_factory.mktemp("packets") / "device.so"
    flags = ["-std=c11", "-O2", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-shared", "-fPIC"]
    sources = [f"-I{TOP}/lib/include", *EXAMPLE.glob("*.c"), LIBRARY / "libaglar.a"]
    subprocess.run(["cc", *flags, *sources, "-o", path], check=True)
    library = CDLL(str(path))
    for name in ("provision", "start", "seal", "open"):
        getattr(library, f"device_{name}").restype = c_bool
    return library


@pytest.fixture
def device(firmware):
    return Device(firmware)


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "gate way?.db"
    example["create_database"](path)
    for number in (7, 8):
        Gateway(MASTER, path).enroll(number)
    return path


@pytest.fixture
def gateway(database):
    return Gateway(MASTER, database)


def refuses(gateway, packet):
    try:
        gateway.open(packet)
    except Refused:
        return True
    return False


@pytest.mark.parametrize("size", [0, 1, 32, 200])
def test_both_directions(device, gateway, size):
    data = random.Random(size).randbytes(size)
    assert gateway.open(device.seal(data)) == (7, data)
    assert device.open(gateway.seal(7, data)) == data


def test_altered_packets_are_refused_and_cost_no_counter(device, gateway):
    def altered(packet):
        yield from (packet[:size] for size in range(len(packet)))
        for bit in range(8 * len(packet)):
            yield (int.from_bytes(packet, "big") ^ 1 << bit).to_bytes(len(packet), "big")

    up, down = device.seal(b"up"), gateway.seal(7, b"down")
    assert all(refuses(gateway, packet) for packet in altered(up))
    assert all(device.open(packet) is None for packet in altered(down))
    assert (gateway.open(up), device.open(down)) == ((7, b"up"), b"down")


def test_each_device_and_direction_has_its_own_key(firmware, device, gateway):
    up, down = device.seal(bytes(16)), gateway.seal(7, bytes(16))
    assert up[:8] == down[:8] and up[8:24] != down[8:24]
    assert device.open(up) is None and refuses(gateway, down)
    assert device.open(gateway.seal(8, b"for another")) is None
    device.number = 8
    assert device.boot() and refuses(gateway, device.seal())
    assert refuses(gateway, Device(firmware, 9).seal())
    with pytest.raises(Refused, match="not enrolled"):
        gateway.seal(9, b"")


def test_replays_are_refused_across_restarts(device, gateway, database):
    ups, downs = [device.seal() for _ in range(3)], [gateway.seal(7, b"go") for _ in range(3)]
    assert gateway.open(ups[1]) and device.open(downs[1])
    for _ in range(2):
        assert refuses(gateway, ups[0]) and refuses(gateway, ups[1])
        assert device.open(downs[0]) is None and device.open(downs[1]) is None
        gateway = Gateway(MASTER, database)
        assert device.boot()
    assert gateway.open(ups[2]) and device.open(downs[2])
    assert gateway.open(device.seal()) and device.open(gateway.seal(7, b"go"))


class GatewayInC(Structure):
    _fields_ = [("master_key", c_ubyte * 32), ("received", c_void_p), ("device_count", c_size_t)]


class PacketInC(Structure):
    _fields_ = [("bytes", c_void_p), ("len", c_size_t), ("accepted", c_bool)]


def traffic(firmware):
    """Packets, each with its id and data, or None if it must be refused."""
    rng, packets = random.Random(1), []
    devices = [Device(firmware, number) for number in (0, 7, 8, 1234)]
    stranger = Device(firmware, 1235)
    for _ in range(150):
        device, data = rng.choice(devices), b"data" * rng.randrange(30)
        late, packet = device.seal(data), device.seal(data)
        far_ahead = packet[:4] + b"\xff" + packet[5:]
        before = rng.choice([far_ahead, packet[: rng.randrange(len(packet))], stranger.seal()])
        after = rng.choice([packet, late])
        packets += [(before, None), (packet, (device.number, data)), (after, None)]
    return zip(*packets, strict=True)


def test_a_batch_in_python_keeps_only_fresh_and_genuine_packets(firmware, gateway):
    gateway.enroll(0)
    gateway.enroll(1234)
    packets, expected = traffic(firmware)
    results = gateway.open_many(packets)
    assert tuple(None if isinstance(r, Refused) else r for r in results) == expected
    assert all(isinstance(result, Refused) for result in gateway.open_many(packets))
    assert gateway.open_many([]) == []


def test_a_batch_in_c_keeps_only_fresh_and_genuine_packets(firmware):
    packets, expected = traffic(firmware)
    received = (c_uint32 * 1235)()
    gateway = GatewayInC(tuple(MASTER), addressof(received), len(received))
    for wanted in expected, [None] * len(packets):
        buffers = [create_string_buffer(packet, len(packet)) for packet in packets]
        batch = (PacketInC * len(packets))(*((addressof(b), len(b), True) for b in buffers))
        firmware.gateway_open(byref(gateway), batch, c_size_t(len(batch)))
        for packet, buffer, reading in zip(batch, buffers, wanted, strict=True):
            assert packet.accepted == (reading is not None)
            assert buffer.raw[8:-16] == reading[1] if reading else b"data" not in buffer.raw


def test_the_gateway_never_starts_its_counters_again(gateway, database):
    with pytest.raises(sqlite3.IntegrityError):
        gateway.enroll(7)
    with pytest.raises(sqlite3.OperationalError):
        example["create_database"](database)
    with pytest.raises(sqlite3.OperationalError):
        Gateway(MASTER, database.with_name("lost.db"))


def test_the_gateway_acts_on_nothing_that_it_cannot_store(device, gateway, database):
    packet = device.seal()
    gateway.database.execute("PRAGMA busy_timeout = 0")
    reader = sqlite3.connect(database)
    reader.execute("BEGIN").execute("SELECT * FROM devices").fetchall()  # blocks every commit
    for action in (lambda: gateway.open(packet), lambda: gateway.seal(7, b"")):
        with pytest.raises(sqlite3.OperationalError):
            action()
    reader.close()
    assert gateway.open(packet)


def tears():
    """What a cut write may leave: flash part erased or part written, EEPROM part overwritten."""
    rng = random.Random(1)
    for at in range(RECORD + 1):
        yield lambda old, new, at=at: ERASED[:at] + old[at:]
        yield lambda old, new, at=at: new[:at] + ERASED[at:]
        yield lambda old, new, at=at: new[:at] + old[at:]
        yield lambda old, new, at=at: old[:at] + new[at:]
    yield lambda old, new: bytes(byte | rng.getrandbits(8) for byte in new)
    yield lambda old, new: bytes(RECORD)


@pytest.mark.parametrize("reboots", [True, False], ids=["power cut", "failed write"])
def test_a_cut_in_any_write_repeats_no_nonce_and_admits_no_replay(firmware, gateway, reboots):
    commands = [gateway.seal(7, b"%d" % number) for number in range(4)]
    for first, second, tear in product(range(6), range(6), tears()):
        device, sent, obeyed = Device(firmware), [], []
        for turn, write in enumerate((first, second, None)):
            if write is not None:
                device.cut(write, tear)
            sent.append(device.seal())
            obeyed += map(device.open, commands[: turn + 2])
            device.cut_at, device.off = None, False
            assert not reboots and turn == 0 or device.boot()
        counters = [counter(packet) for packet in sent if packet]
        obeyed = [data for data in obeyed if data]
        assert sent[-1] and counters == sorted(set(counters))
        assert obeyed[-1] == b"3" and obeyed == sorted(set(obeyed))


def test_storage_is_written_once_for_each_reservation(device):
    before = device.writes
    counters = [counter(device.seal()) for _ in range(2 * RESERVATION + 1)]
    assert counters == list(range(1, 2 * RESERVATION + 2))
    assert device.writes - before == 2 * 3
    assert device.boot() and counter(device.seal()) == 3 * RESERVATION + 1


@pytest.mark.parametrize("lost", [[0], [1], [0, 1]])
def test_one_lost_record_is_harmless_and_two_stop_the_device(device, gateway, lost):
    old, command = device.seal(), gateway.seal(7, b"go")
    assert device.open(command)
    for slot in lost:
        device.slots[slot] = ERASED
    assert device.boot() == (len(lost) == 1)
    assert device.open(command) is None
    if len(lost) == 1:
        assert counter(device.seal()) > counter(old)
    else:
        assert device.seal() is None and device.open(gateway.seal(7, b"go")) is None


def test_counters_end_rather_than_wrap(device, gateway):
    fields = (2**32 - 2 * RESERVATION).to_bytes(4, "big") + bytes(4)
    device.slots = [fields + aglar.mac(aglar.derive_key(device.key, b"record", 16), fields, 8)] * 2
    assert device.boot()
    assert all(device.seal() for _ in range(RESERVATION))
    assert device.seal() is None and device.boot() and device.seal() is None
    with gateway.database:
        gateway.database.execute("UPDATE devices SET sent = ?", (2**32 - 2,))
    assert device.open(gateway.seal(7, b"last")) == b"last"
    with pytest.raises(Refused):
        gateway.seal(7, b"")


def test_the_commands_of_the_guide(firmware, tmp_path):
    def shell(script):
        path = f"{LIBRARY.parent}:{os.environ['PATH']}"
        options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "check": True}
        return subprocess.run(["sh", "-ec", script], stdout=subprocess.PIPE, **options).stdout

    provision, debug = re.findall(r"```sh\n(.*?)```", (TOP / "docs/packets.md").read_text(), re.S)
    shell(provision)
    device = Device(firmware, 7, bytes(aglar.load_keys(tmp_path / "master.key")[0]))
    source = (tmp_path / "device_key.h").read_text()
    assert bytes.fromhex("".join(re.findall(r"0x(\w\w)", source))) == device.key
    (tmp_path / "packet.hex").write_text(device.seal(b"21.5").hex() + "\n")
    assert shell(debug).strip() == b"21.5".hex().encode()
