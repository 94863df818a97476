"""The library in an ATmega2560 program that outgrows 16-bit addresses."""

import format_oracle
import oracle
import pytest
from avr_answers import counting
from avr_simulator import Chip, Library
from common import AEADS, HASHES, c_name
from test_avr_stream import CONTEXT, CREDENTIALS, chunks, create, open_header

# Where the program has other data, and how much. What is in .vectors moves everything else up,
# as linking a boot loader does.
LAYOUTS = {
    "data beyond 64 KiB": (".progmem.data", 70_000),
    "code beyond 128 KiB": (".progmem.data", 140_000),
    "all above 64 KiB": (".vectors", 70_000),
    "tables across 64 KiB": (".vectors", 65_536 - 128),
}
# A function pointer reaches 128 KiB, so the linker gives a far function a stub like this one.
STUB = '.section .trampolines, "ax", @progbits\nread_pieces_stub: jmp read_pieces\n'


@pytest.fixture(scope="module", params=["fast", "small", "portable"])
def mega_library(request):
    return Library.build(request.param, mega=True)


@pytest.fixture(scope="module", params=LAYOUTS)
def mega(request, mega_library, tmp_path_factory):
    section, size = LAYOUTS[request.param]
    filler = tmp_path_factory.mktemp("filler") / "filler.s"
    filler.write_text(f'.section {section}, "a", @progbits\n.fill {size}, 1, 0x5a\n{STUB}')
    whole = "-Wl,--whole-archive", mega_library.archive, "-Wl,--no-whole-archive"
    elf = mega_library.program("-Ilib/include", filler, "tests/avr/support.c", *whole)
    chip = Chip(elf, mega_library.mcu)
    chip.symbols["read_pieces"] = chip.symbols["read_pieces_stub"]
    return chip


@pytest.fixture
def chip(mega):
    mega.clear()
    return mega


@pytest.mark.parametrize("name", HASHES)
def test_hash(chip, name):
    digest, message = chip.room(oracle.HASHES[name].size), counting(40)
    chip.ok("aglar_hash", c_name(name), digest, digest.size, message, 40)
    assert chip.get(digest) == oracle.HASHES[name].digest(message, digest.size)


def test_speedy(chip):
    context, block, key = chip.new("aglar_speedy"), chip.room(24), counting(24)
    chip.ok("aglar_speedy_init", context, key, 7)
    chip.call("aglar_speedy_encrypt", context, block, bytes(24))
    assert chip.get(block) == oracle.speedy_encrypt(key, bytes(24), 7)


@pytest.mark.parametrize("name", AEADS)
def test_stream(chip, name):
    stream, header = create(chip, name, 8)
    _, body = chunks(chip, "encrypt", stream, counting(70))
    assert format_oracle.decrypt(header + body, CREDENTIALS, CONTEXT) == counting(70)
    assert open_header(chip, name, header)[1] == 0
