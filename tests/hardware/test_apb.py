"""The APB peripheral: its registers, and the C library on its driver from end to end."""

import random
from ctypes import CDLL, byref, c_bool, c_long, c_size_t, c_uint32, c_void_p, create_string_buffer

import oracle
import pytest
from simulators import BUILD, HERE, TOP, official, run, verilator

PARALLEL, SERIAL = 0x00, 0x10
STATUS, CONTROL, DATA = 0, 4, 8
SIGNATURE, BUSY, READY, FINISHED, FAULT = 0x47310000, 1, 2, 4, 8
MISHAPS = ["none", "reset", "stray write", "stray read", "clock stops", "zeros", "ones"]
OK, ERR_AUTH = 0, -1
KEY, NONCE = bytes(range(32)), bytes(range(16))
both = pytest.mark.parametrize("base", [PARALLEL, SERIAL], ids=["parallel", "serial"])


class System:
    def __init__(self, path):
        self.library = CDLL(str(path))
        self.library.bus_access.restype = c_uint32
        self.library.hardware_cipher.restype = self.library.hardware_hash.restype = c_void_p
        self.cipher = c_void_p(self.library.hardware_cipher())
        self.base = PARALLEL

    def power_on(self, base=PARALLEL, mishap="none", at=0):
        self.base = base
        assert self.library.power_on(base, MISHAPS.index(mishap), c_long(at)) == OK

    @property
    def accesses(self):
        return c_long.in_dll(self.library, "accesses").value

    @property
    def slave_error(self):
        return c_bool.in_dll(self.library, "slave_error").value

    def read(self, register):
        return self.library.bus_access(False, self.base + register, 0)

    def write(self, register, *values):
        for value in values:
            self.library.bus_access(True, self.base + register, c_uint32(value))

    def settled_status(self):
        return next(s for s in (self.read(STATUS) for _ in range(64)) if not s & BUSY) ^ SIGNATURE

    def crypt(self, call, size, data, ad, nonce, key):
        out = create_string_buffer(b"\xee" * size, size)
        lengths = c_size_t(len(data)), c_size_t(len(ad))
        return call(self.cipher, out, data, lengths[0], ad, lengths[1], nonce, key), out.raw

    def encrypt(self, plain, ad=b"", nonce=NONCE, key=KEY):
        return self.crypt(self.library.aglar_aead_encrypt, len(plain) + 16, plain, ad, nonce, key)

    def decrypt(self, sealed, ad=b"", nonce=NONCE, key=KEY):
        return self.crypt(self.library.aglar_aead_decrypt, len(sealed) - 16, sealed, ad, nonce, key)

    def hash(self, data):
        out, hash = create_string_buffer(32), c_void_p(self.library.hardware_hash())
        return self.library.aglar_hash(hash, out, c_size_t(32), data, c_size_t(len(data))), out.raw

    def open_file(self, file):
        out, written = create_string_buffer(len(file)), c_size_t()
        status = self.library.open_file(out, byref(written), file, c_size_t(len(file)), KEY)
        return status, out.raw[: written.value]


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    compile = ["-CFLAGS", f"-fPIC -I{TOP} -I{TOP}/lib/include", "--x-initial", "unique"]
    link = ["-LDFLAGS", f"-shared -L{BUILD}/lib -Wl,-rpath,{BUILD}/lib,--no-as-needed -laglar"]
    folder = tmp_path_factory.mktemp("apb")
    return System(verilator(folder, "apb_system", HERE / "apb_system.cc", *compile, *link))


@both
def test_registers(system, base):
    system.power_on(base)
    assert system.read(STATUS) == SIGNATURE | BUSY
    assert system.settled_status() == 0
    state = random.Random(1).randbytes(48)
    for _ in range(2):
        for count, word in enumerate(oracle.to_words(state), 1):
            system.write(DATA, word)
            assert system.read(STATUS) == SIGNATURE | (count << 4 if count < 12 else BUSY)
        assert system.settled_status() == READY
        system.write(CONTROL, 0xFFFFFFFE)
        state = oracle.gimli(state)
        for count, word in enumerate(oracle.to_words(state)):
            assert system.read(STATUS) == SIGNATURE | READY | count << 4
            assert system.library.interrupts() == (2 if base == SERIAL else 1)
            assert (system.read(DATA), system.slave_error) == (word, False)
        assert (system.read(STATUS), system.library.interrupts()) == (SIGNATURE | FINISHED, 0)


@pytest.mark.parametrize(
    ("words", "waits", "writes"),
    [(0, True, False), (11, True, False), (12, False, False), (12, False, True), (12, True, True)],
)
def test_data_out_of_turn_is_a_fault_until_cleared(system, words, waits, writes):
    system.power_on()
    system.settled_status()
    system.write(DATA, *range(1, words + 1))
    if waits:
        system.settled_status()
    if writes:
        system.write(DATA, 1)
    else:
        assert system.read(DATA) == 0
    assert system.settled_status() & FAULT
    assert system.read(DATA) == 0
    system.write(CONTROL, 1)
    assert system.settled_status() == 0


def test_other_accesses_are_bus_errors_and_change_nothing(system):
    system.power_on()
    system.settled_status()
    for address in set(range(16)) - {DATA}:
        if address != STATUS:
            assert (system.read(address), system.slave_error) == (0, True)
        if address != CONTROL:
            system.write(address, 0xFFFFFFFF)
            assert system.slave_error
    assert system.read(STATUS) == SIGNATURE


@pytest.mark.parametrize(("base", "step"), [(PARALLEL, 1), (SERIAL, 97)])
def test_official_records(system, base, step):
    system.power_on(base)
    for record in official("gimli-cipher")[::step]:
        rest = record["AD"], record["Nonce"], record["Key"]
        assert system.encrypt(record["PT"], *rest) == (OK, record["CT"])
        assert system.decrypt(record["CT"], *rest) == (OK, record["PT"])
    for record in official("gimli-hash")[::step]:
        assert system.hash(record["Msg"]) == (OK, record["MD"])


@both
def test_opens_a_file_from_the_command(system, base, tmp_path):
    plain = random.Random(2).randbytes(1000)
    (tmp_path / "plain").write_bytes(plain)
    (tmp_path / "key").write_text(KEY.hex())
    options = ["-a", "gimli-cipher", "--chunk-size", "256", "-k", "key", "-o", "sealed", "plain"]
    run(BUILD / "aglar", "encrypt", *options, cwd=tmp_path)
    sealed = (tmp_path / "sealed").read_bytes()
    system.power_on(base)
    assert system.open_file(sealed) == (OK, plain)
    assert system.accesses > 24 * len(plain) / 16
    assert system.open_file(sealed[:-1] + bytes([sealed[-1] ^ 1])) == (ERR_AUTH, plain[:768])


@pytest.mark.parametrize("mishap", MISHAPS[1:])
def test_a_mishap_at_any_access_never_gives_wrong_output(system, mishap):
    plain = b"attack at dawn"
    right = OK, oracle.gimli_cipher(KEY, NONCE, b"", plain)
    system.power_on()
    assert system.encrypt(plain) == right
    total, failures = system.accesses, 0
    for at in range(total):
        system.power_on(PARALLEL, mishap, at)
        status, out = system.encrypt(plain)
        if (status, out) != right:
            assert (status, out) == (system.library.engine_error(), bytes(len(out))), at
            assert system.accesses < total + 3 * 64
            failures += 1
            if mishap.startswith(("reset", "stray")):
                assert system.encrypt(plain) == right, "the next call must work"
    # Only what comes between two permutations may be harmless.
    assert failures >= 3 * 24


def test_the_driver_as_c_gives_up_on_plain_memory(tmp_path):
    flags = ["-std=c11", "-O2", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
    run("cc", *flags, f"-I{TOP}", "-o", tmp_path / "absent", HERE / "absent_peripheral.c")
    run(tmp_path / "absent", timeout=60)
