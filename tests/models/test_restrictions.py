"""Execute-only code, a reserved r9 and branch protection, on every Thumb back end.

The objects are inspected as both compilers assemble them. Then libraries that Meson built from the
compiler's flags alone run under the model, while a watcher enforces what the hardware would.
"""

import re
from functools import cache

import oracle
import pytest
import unicorn
from checked_firmware import CheckedCalls, Secret
from common import (
    AEADS,
    DECRYPT,
    ENCRYPT,
    FIXED_HASHES,
    PERMUTATIONS,
    TOP,
    block_size,
    output_of,
    run,
    scratch_file,
)
from cortex_m import Library
from modelled import SPEEDY_CONTEXT_SIZE
from unicorn import arm_const

COMPILERS = {"gcc": ["arm-none-eabi-gcc"], "clang": ["clang-19", "--target=arm-none-eabi"]}
PROFILES = {"fast": [], "small": ["-DAGLAR_SMALL"]}
# gcc has the option from version 13, and announces it by these macros as clang does.
PROTECTION = {
    "gcc": ["-D__ARM_FEATURE_BTI_DEFAULT", "-D__ARM_FEATURE_PAC_DEFAULT"],
    "clang": ["-mbranch-protection=standard"],
}
BTI, PACBTI, PAC, AUT = (bytes([0xAF, 0xF3, hint, 0x80]) for hint in (0x0F, 0x0D, 0x1D, 0x2D))

each_build = pytest.mark.parametrize(
    ("compiler", "profile"), [(c, p) for c in COMPILERS for p in PROFILES]
)


@cache
def listing(compiler, profile, core, *flags):
    """The sections, attributes and code of all the Thumb assembly, joined as in the bundle."""
    source, target = scratch_file("thumb.S"), scratch_file("thumb.o")
    source.write_text("".join(f'#include "{path}"\n' for path in TOP.glob("perm/*/thumb*.S")))
    options = f"-mcpu=cortex-{core}", "-mthumb", *PROFILES[profile], *flags
    run(*COMPILERS[compiler], *options, "-I.", "-c", source, "-o", target)
    text = output_of("arm-none-eabi-readelf", "--wide", "--sections", "--arch-specific", target)
    text += output_of("arm-none-eabi-objdump", "-d", "-marmv8.1-m.main", "-Mreg-names-raw", target)
    assert "aglar_ascon_thumb" in text
    return text


def has_data_in_code(text):
    return bool(re.search(r"\t\.(word|short|byte)|\[r15", text))


@each_build
@pytest.mark.parametrize("core", ["m0", "m3"])
def test_pure_code_holds_no_data_and_is_marked(compiler, profile, core):
    text = listing(compiler, profile, core, "-DAGLAR_PURE_CODE")
    assert not has_data_in_code(text)
    assert re.search(r"\.text\.\S+ +PROGBITS.* AXy ", text)
    assert not re.search(r"PROGBITS.* AX ", text)


@each_build
@pytest.mark.parametrize("core", ["m0", "m3"])
def test_fixed_r9_is_never_named(compiler, profile, core):
    assert not re.search(r"\br9\b", listing(compiler, profile, core, "-DAGLAR_FIXED_R9"))


def test_read_write_position_independence_reserves_r9_by_itself():
    assert not re.search(r"\br9\b", listing("clang", "fast", "m3", "-frwpi"))


def unsigned_returns(text):
    return re.findall(r"\t(?:pop|ldmia)\S*\t.*r15}", text)


@each_build
def test_branch_protection_pads_signs_and_marks(compiler, profile):
    text = listing(compiler, profile, "m55", *PROTECTION[compiler])
    first_instructions = re.findall(r"<aglar_\w+>:\n.*\t.*\t(\w+)", text)
    assert len(first_instructions) > 20
    assert set(first_instructions) == {"bti"}
    assert not unsigned_returns(text)
    assert "Tag_BTI_use: Compiled with" in text
    assert "Tag_PACRET_use: Compiled with" in text


def test_an_ordinary_build_fails_each_inspection():
    text = listing("gcc", "fast", "m3")
    assert has_data_in_code(text)
    assert re.search(r"\br9\b", text)
    assert unsigned_returns(text)
    assert "Tag_BTI_use" not in text


def forbid_reading_code(machine, image):
    def on_read(*_):
        raise AssertionError("data is read from code")

    start, code = image.sections[0]
    functions = [at for name, at in image.symbols.items() if name.startswith("aglar_")]
    assert start <= min(functions) <= max(functions) < start + len(code)
    machine.hook_add(unicorn.UC_HOOK_MEM_READ, on_read, None, start, start + len(code) - 1)


def forbid_changing_r9(machine, _):
    reserved = machine.reg_read(arm_const.UC_ARM_REG_R9)

    def on_code(*_):
        assert machine.reg_read(arm_const.UC_ARM_REG_R9) == reserved, "r9 changes"

    machine.hook_add(unicorn.UC_HOOK_CODE, on_code)


def branches_indirectly(code):
    """BLX, BX but for a return, or LDR to pc but for a pop."""
    first, second = int.from_bytes(code[:2], "little"), int.from_bytes(code[2:], "little")
    if len(code) == 2:
        return first & 0xFF00 == 0x4700 and first != 0x4770
    return first & 0xFF70 == 0xF850 and second >> 12 == 15 and (first, second) != (0xF85D, 0xFB04)


def enforce_branch_protection(machine, _):
    """The model's core takes these instructions for hints, so they are carried out here."""
    target = {"needs a pad unless at": -1}

    def signature():
        return machine.reg_read(arm_const.UC_ARM_REG_LR) ^ machine.reg_read(arm_const.UC_ARM_REG_SP)

    def on_code(_machine, pc, size, _data):
        code = bytes(machine.mem_read(pc, size))
        if target.pop("needs a pad unless at", pc) != pc:
            assert code in (BTI, PACBTI), f"no landing pad at {pc:#x}"
        if branches_indirectly(code):
            target["needs a pad unless at"] = pc + size
        elif code in (PAC, PACBTI):
            machine.reg_write(arm_const.UC_ARM_REG_R12, signature())
        elif code == AUT:
            assert machine.reg_read(arm_const.UC_ARM_REG_R12) == signature(), "a wrong signature"

    machine.hook_add(unicorn.UC_HOOK_CODE, on_code)


WATCHERS = {
    "-mpure-code": (forbid_reading_code, "read from code"),
    "-mexecute-only": (forbid_reading_code, "read from code"),
    "-ffixed-r9": (forbid_changing_r9, "r9 changes"),
    "-mbranch-protection=standard": (enforce_branch_protection, "no landing pad"),
}


def run_everything(library, flags):
    calls = CheckedCalls(library, watchers=[WATCHERS[flag][0] for flag in flags])
    calls.stack_limit = 448  # portable C stands in for some of the assembly
    for name, permutation in PERMUTATIONS.items():
        for steps in (permutation.steps[-1], 3) if name != "gimli" else permutation.steps:
            calls.permutation(name, steps)
    for name in AEADS:
        length = block_size(name) + 5
        calls.aead(ENCRYPT, name, length, length)
        calls.aead(DECRYPT, name, length)
    for name in FIXED_HASHES:
        calls.hash(name, 17)

    def check(function, arguments, expected):
        calls.check(calls.image(function), function, arguments, expected)

    state, key, plain = (Secret(size).fill(size, 0).data for size in (64, 24, 24))
    for rounds in 2, 8:
        check("aglar_chacha", [state, rounds], {0: oracle.chacha(state, rounds)})
    context = calls.run("aglar_speedy_init", bytes(SPEEDY_CONTEXT_SIZE), key, 5).buffers[0]
    cipher = oracle.speedy_encrypt(key, plain, 5)
    check("aglar_speedy_encrypt", [context, bytes(24), plain], {1: cipher})
    check("aglar_speedy_decrypt", [context, bytes(24), cipher], {1: plain})


@pytest.mark.parametrize(
    "build",
    [
        "m3 fast clang -mexecute-only -mbranch-protection=standard",
        "m3 small clang -mexecute-only -mbranch-protection=standard",
        "m3 small gcc -mpure-code -ffixed-r9",
        "m0 small gcc -mpure-code",
    ],
)
def test_the_flag_alone_is_honoured(build):
    core, profile, compiler, *flags = build.split()
    run_everything(Library.build(core, profile, compiler, flags), flags)


@pytest.mark.parametrize("flag", list(WATCHERS)[1:])
def test_an_ordinary_build_trips_each_watcher(flag):
    with pytest.raises(AssertionError, match=WATCHERS[flag][1]):
        run_everything(Library.build("m3", "fast"), [flag])
