"""Decodes RV32IMC with Zbb and Zbkb, by the unprivileged specification, version 20240411.

Whatever else it meets is an error: system and atomic instructions, floating point, other
extensions.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple

from firmware_call import WORD_MASK

Operation = Callable[[int, int], int]
RA, SP = 1, 2


class Instruction(NamedTuple):
    """Unused register fields are 0. By `kind`:

    alu, rotate, mul, mulh, div   rd = operation(rs1, rs2 + immediate)
    load, store                   `width` bytes at rs1 + immediate; a load's operation extends them
    branch                        to `immediate` if operation(rs1, rs2)
    jump                          to rs1 + immediate, and rd = the next instruction's address
    """

    kind: str
    operation: Operation = operator.add
    rd: int = 0
    rs1: int = 0
    rs2: int = 0
    immediate: int = 0
    width: int = 0
    size: int = 4


def signed(value: int, bits: int = 32) -> int:
    return value - (value >> (bits - 1) << bits)


def _quotient(a: int, b: int) -> int:
    return -1 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _on_signed(operation: Operation) -> Operation:
    return lambda a, b: operation(signed(a), signed(b))


def _extend(bits: int) -> Operation:
    return lambda a, _: signed(a & (1 << bits) - 1, bits)


def _gather(source: Callable[[int], int]) -> Operation:
    """Bit i of the result is bit source(i) of the operand."""
    digits = operator.itemgetter(*(31 - source(bit) for bit in reversed(range(32))))
    return lambda a, _: int("".join(digits(f"{a:032b}")), 2)


# By funct7 and funct3.
BINARY: dict[tuple[int, int], Operation] = {
    (0x00, 0): operator.add,
    (0x00, 1): lambda a, b: a << b % 32,
    (0x00, 2): _on_signed(operator.lt),
    (0x00, 3): operator.lt,
    (0x00, 4): operator.xor,
    (0x00, 5): lambda a, b: a >> b % 32,
    (0x00, 6): operator.or_,
    (0x00, 7): operator.and_,
    (0x20, 0): operator.sub,
    (0x20, 5): lambda a, b: signed(a) >> b % 32,
    (0x01, 0): operator.mul,
    (0x01, 1): lambda a, b: signed(a) * signed(b) >> 32,  # mulh
    (0x01, 2): lambda a, b: signed(a) * b >> 32,  # mulhsu
    (0x01, 3): lambda a, b: a * b >> 32,  # mulhu
    (0x01, 4): _on_signed(_quotient),
    (0x01, 5): _quotient,
    (0x01, 6): _on_signed(lambda a, b: a - b * _quotient(a, b)),  # rem
    (0x01, 7): lambda a, b: a - b * _quotient(a, b),  # remu
    (0x20, 4): lambda a, b: a ^ ~b,  # xnor
    (0x20, 6): lambda a, b: a | ~b,  # orn
    (0x20, 7): lambda a, b: a & ~b,  # andn
    (0x30, 1): lambda a, b: (a << 32 | a) >> 32 - b % 32,  # rol
    (0x30, 5): lambda a, b: (a << 32 | a) >> b % 32,  # ror
    (0x04, 4): lambda a, b: a & 0xFFFF | b << 16,  # pack, and zext.h
    (0x04, 7): lambda a, b: a & 0xFF | (b & 0xFF) << 8,  # packh
    (0x05, 4): _on_signed(min),
    (0x05, 5): min,
    (0x05, 6): _on_signed(max),
    (0x05, 7): max,
}
SHIFTS_BY_IMMEDIATE = (0x00, 1), (0x00, 5), (0x20, 5), (0x30, 5)

# By the immediate's field and funct3.
UNARY: dict[tuple[int, int], Operation] = {
    (0x600, 1): lambda a, _: 32 - a.bit_length(),  # clz
    (0x601, 1): lambda a, _: (~a & a - 1 & WORD_MASK).bit_count(),  # ctz
    (0x602, 1): lambda a, _: a.bit_count(),  # cpop
    (0x604, 1): _extend(8),
    (0x605, 1): _extend(16),
    (0x287, 5): lambda a, _: sum(0xFF << i for i in (0, 8, 16, 24) if a >> i & 0xFF),  # orc.b
    (0x698, 5): _gather(lambda i: i ^ 24),  # rev8
    (0x687, 5): _gather(lambda i: i ^ 7),  # brev8
    (0x08F, 1): _gather(lambda i: i // 2 + i % 2 * 16),  # zip
    (0x08F, 5): _gather(lambda i: i % 16 * 2 + i // 16),  # unzip
}

# By funct3.
BRANCHES: dict[int, Operation] = {
    0: operator.eq,
    1: operator.ne,
    4: _on_signed(operator.lt),
    5: _on_signed(operator.ge),
    6: operator.lt,
    7: operator.ge,
}
LOADS = {0: _extend(8), 1: _extend(16), 2: operator.add, 4: operator.add, 5: operator.add}


def _field(word: int, top: int, layout: str, is_signed: bool = False) -> int:
    """An immediate whose bits stand from `top` down, in the specification's notation: "5:3|8"."""
    value = highest = 0
    for part in layout.split("|"):
        high, _, low = part.partition(":")
        for bit in range(int(high), int(low or high) - 1, -1):
            value |= (word >> top & 1) << bit
            highest, top = max(highest, bit), top - 1
    return signed(value, highest + 1) if is_signed else value


def _decode_full(word: int, pc: int) -> Instruction | None:
    opcode, funct3, funct7 = word & 0x7F, word >> 12 & 7, word >> 25
    rd, rs1, rs2, immediate = word >> 7 & 31, word >> 15 & 31, word >> 20 & 31, signed(word) >> 20
    functs = funct7, funct3
    multiply = "div" if funct3 > 3 else "mulh" if funct3 else "mul"
    kind = {0x30: "rotate", 0x01: multiply}.get(funct7, "alu")
    if opcode == 0x33 and functs in BINARY:
        return Instruction(kind, BINARY[functs], rd, rs1, rs2)
    if opcode == 0x13 and funct3 not in (1, 5):
        return Instruction("alu", BINARY[0, funct3], rd, rs1, 0, immediate & WORD_MASK)
    if opcode == 0x13 and functs in SHIFTS_BY_IMMEDIATE:
        return Instruction(kind, BINARY[functs], rd, rs1, 0, rs2)
    if opcode == 0x13 and (immediate, funct3) in UNARY:
        return Instruction("alu", UNARY[immediate, funct3], rd, rs1)
    if opcode in (0x37, 0x17):  # lui, auipc
        return Instruction("alu", rd=rd, immediate=(word & ~0xFFF) + pc * (opcode == 0x17))
    if opcode == 0x03 and funct3 in LOADS:
        return Instruction("load", LOADS[funct3], rd, rs1, 0, immediate, 1 << funct3 % 4)
    if opcode == 0x23 and funct3 < 3:
        offset = immediate & ~31 | rd
        return Instruction("store", rs1=rs1, rs2=rs2, immediate=offset, width=1 << funct3)
    if opcode == 0x63 and funct3 in BRANCHES:
        offset = _field(word, 31, "12|10:5", True) | _field(word, 11, "4:1|11")
        return Instruction("branch", BRANCHES[funct3], 0, rs1, rs2, pc + offset)
    if opcode == 0x6F:
        return Instruction("jump", rd=rd, immediate=pc + _field(word, 31, "20|10:1|11|19:12", True))
    if opcode == 0x67 and funct3 == 0:
        return Instruction("jump", rd=rd, rs1=rs1, immediate=immediate)
    return None


def _decode_compressed(word: int, pc: int) -> Instruction | None:
    rd, rs2 = word >> 7 & 31, word >> 2 & 31
    high, low = 8 + rd % 8, 8 + rs2 % 8  # the registers in the fields of three bits
    bit12 = word >> 12 & 1
    small = signed(bit12 << 5 | rs2, 6) & WORD_MASK
    word_offset = _field(word, 12, "5:3") | _field(word, 6, "2|6")

    match word & 3, word >> 13:  # the quadrant and funct3
        case 0, 0 if word >> 5:
            return Instruction("alu", rd=low, rs1=SP, immediate=_field(word, 12, "5:4|9:6|2|3"))
        case 0, 2:
            return Instruction("load", rd=low, rs1=high, immediate=word_offset, width=4)
        case 0, 6:
            return Instruction("store", rs1=high, rs2=low, immediate=word_offset, width=4)
        case 1, 0:
            return Instruction("alu", rd=rd, rs1=rd, immediate=small)
        case 1, 1 | 5:
            offset = _field(word, 12, "11|4|9:8|10|6|7|3:1|5", True)
            return Instruction("jump", rd=0 if word >> 15 else RA, immediate=pc + offset)
        case 1, 2:
            return Instruction("alu", rd=rd, immediate=small)
        case 1, 3 if rd == SP:
            offset = signed(bit12 << 9 | _field(word, 6, "4|6|8:7|5"), 10)
            return Instruction("alu", rd=SP, rs1=SP, immediate=offset)
        case 1, 3:
            return Instruction("alu", rd=rd, immediate=small << 12)
        case 1, 4 if rd < 24:
            operation = (BINARY[0, 5], BINARY[0x20, 5], operator.and_)[rd >> 3]
            return Instruction("alu", operation, high, high, 0, small)
        case 1, 4 if not bit12:
            operation = (operator.sub, operator.xor, operator.or_, operator.and_)[rs2 >> 3]
            return Instruction("alu", operation, high, high, low)
        case 1, 6 | 7:
            offset = _field(word, 12, "8|4:3", True) | _field(word, 6, "7:6|2:1|5")
            return Instruction("branch", BRANCHES[word >> 13 & 1], 0, high, 0, pc + offset)
        case 2, 0:
            return Instruction("alu", BINARY[0, 1], rd, rd, 0, small)
        case 2, 2:
            offset = bit12 << 5 | _field(word, 6, "4:2|7:6")
            return Instruction("load", rd=rd, rs1=SP, immediate=offset, width=4)
        case 2, 4 if rs2:  # mv, add
            return Instruction("alu", rd=rd, rs1=rd * bit12, rs2=rs2)
        case 2, 4 if rd:  # jr, jalr
            return Instruction("jump", rd=RA * bit12, rs1=rd)
        case 2, 6:
            offset = _field(word, 12, "5:2|7:6")
            return Instruction("store", rs1=SP, rs2=rs2, immediate=offset, width=4)
    return None


def decode(word: int, pc: int) -> Instruction | None:
    """`word` is the four bytes at `pc`."""
    if word & 3 == 3:
        return _decode_full(word, pc)
    found = _decode_compressed(word & 0xFFFF, pc)
    return found and found._replace(size=2)
