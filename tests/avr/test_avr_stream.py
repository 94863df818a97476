"""The chunked stream, above all where its numbers outgrow 16 bits."""

import format_oracle
import oracle
import pytest
from avr_answers import ERR_AUTH, ERR_CHUNK_SIZE, ERR_LOCKED, ERR_TRUNCATED, counting
from avr_simulator import Wide
from common import AEADS

KEY, SALT, FILE_KEY = (bytes([first]) + counting(31) for first in b"ksf")
CREDENTIALS = [format_oracle.key_text("key", KEY)]
CONTEXT = b"a context"
HEADER_SIZE = 127

every_cipher = pytest.mark.parametrize("name", AEADS)
# A chunk size of 2^16 or more is 0 as a size_t.
every_shape = pytest.mark.parametrize(
    ("chunk_log2", "size"), [(8, 0), (8, 512), (16, 300), (24, 40)]
)


def cipher(name):
    return "aglar_stream_" + name.replace("-", "_")


def create(chip, name, chunk_log2):
    stream, header = chip.new("aglar_stream"), chip.room(HEADER_SIZE)
    slot = chip.pack(Wide(format_oracle.KEY, 1), Wide(0, 1), KEY)
    params = chip.pack(cipher(name), chunk_log2, SALT, FILE_KEY, slot, 1, CONTEXT, len(CONTEXT))
    chip.ok("aglar_stream_create", stream, header, chip.put(chip.pack(header.size)), params)
    return stream, chip.get(header)


def source(chip, name, *parts):
    """Reads the parts in turn; a number stands for that many zeros."""
    rows = [chip.pack(0, p) if isinstance(p, int) else chip.pack(p, len(p)) for p in parts]
    cursor = chip.put(chip.pack(b"".join(rows) + chip.pack(0, 0)))
    return chip.pack("read_pieces", cursor, chip.pack(cipher(name)), 1)


def open_header(chip, name, *parts, key=KEY):
    stream = chip.new("aglar_stream")
    arguments = stream, source(chip, name, *parts), key, CONTEXT, len(CONTEXT)
    return stream, chip.call("aglar_stream_open_with_key", *arguments).returned


def chunks(chip, direction, stream, data, index=0):
    """The status and output of a run that reaches the end."""
    kept = len(chip.buffers)
    out, out_len = chip.room(len(data) + 3 * 32), chip.room(2)
    arguments = stream, out, out_len, data, len(data), Wide(index, 8), Wide(True, 1)
    status = chip.call(f"aglar_stream_{direction}", *arguments).returned
    output = chip.get(out)[: int.from_bytes(chip.get(out_len), "little")]
    chip.clear(kept)
    return status, output


@every_cipher
@every_shape
@pytest.mark.builds("fast", "small-mega")
def test_model_reads_what_the_chip_writes(chip, name, chunk_log2, size):
    stream, header = create(chip, name, chunk_log2)
    status, body = chunks(chip, "encrypt", stream, counting(size))
    assert status == 0
    assert format_oracle.decrypt(header + body, CREDENTIALS, CONTEXT) == counting(size)


@every_cipher
@every_shape
@pytest.mark.builds("fast", "small-mega")
def test_chip_reads_what_the_model_writes(chip, name, chunk_log2, size):
    file = format_oracle.encrypt(counting(size), CREDENTIALS, name, chunk_log2, context=CONTEXT)
    stream, status = open_header(chip, name, file[:HEADER_SIZE])
    assert status == 0
    assert chunks(chip, "decrypt", stream, file[HEADER_SIZE:]) == (0, counting(size))


def test_damage_is_refused(chip):
    name = "schwaemm256-128"
    stream, header = create(chip, name, 8)
    _, body = chunks(chip, "encrypt", stream, counting(300))
    forged = body[:-1] + bytes([body[-1] ^ 1])
    assert chunks(chip, "decrypt", stream, forged) == (ERR_AUTH, counting(256))
    assert chunks(chip, "decrypt", stream, body[: 256 + 16]) == (ERR_TRUNCATED, counting(256))
    assert open_header(chip, name, header, key=SALT)[1] == ERR_LOCKED
    assert open_header(chip, name, header[:-1])[1] == ERR_TRUNCATED


@pytest.mark.parametrize("index", [0xFFFF, 0xFFFF_FFFF, 0xFEDC_BA98_7654_3210])
def test_chunk_numbers_keep_all_64_bits(chip, index):
    stream, header = create(chip, "schwaemm256-128", 8)
    bound = format_oracle.bind(header[:-32], FILE_KEY, CONTEXT)
    key, nonce = next(format_oracle.chunk_keys(header[: format_oracle.PREAMBLE_SIZE], bound))
    wanted = b"".join(
        oracle.schwaemm(key, oracle.xor_bytes(nonce, number.to_bytes(32, "little")), b"", chunk)
        for number, chunk in ((index, counting(256)), (index + 1, counting(5)))
    )
    assert chunks(chip, "encrypt", stream, counting(256 + 5), index) == (0, wanted)


@pytest.mark.builds("fast")
def test_header_longer_than_64_kib(chip):
    """Its first slot is of an unknown type, and as long as a slot can be."""
    preamble = format_oracle.MAGIC + bytes([1, 1, 8]) + SALT + bytes([2])
    start = preamble + b"\x7f\xff\xff"
    slot = format_oracle.make_slot(preamble, CREDENTIALS[0], FILE_KEY, 0)
    bound = format_oracle.bind(start + bytes(0xFFFF) + slot, FILE_KEY, CONTEXT)
    tag = format_oracle.derive(preamble, "header", bound, 32)
    assert open_header(chip, "schwaemm256-128", start, 0xFFFF, slot + tag)[1] == 0


def pushed(chip, function, data):
    out, out_len = chip.room(len(data) + 200), chip.put(chip.pack(0))
    status = chip.call(function, out, out_len, data, len(data), chip.pack(1) + KEY).returned
    return status, chip.get(out)[: int.from_bytes(chip.get(out_len), "little")]


@pytest.mark.builds("small-mega")
def test_files_are_pushed_both_ways(chip):
    status, file = pushed(chip, "push_seal", counting(600))
    assert (status, format_oracle.decrypt(file, CREDENTIALS)) == (0, counting(600))
    assert pushed(chip, "push_open", file) == (0, counting(600))
    assert pushed(chip, "push_open", file[:-1]) == (ERR_AUTH, counting(512))
    chip.clear()
    too_large = format_oracle.encrypt(b"x", CREDENTIALS, "ascon-aead128", 16)
    assert pushed(chip, "push_open", too_large) == (ERR_CHUNK_SIZE, b"")
