"""Linked ELF programs, as the models and simulators load them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection


class Section(NamedTuple):
    address: int
    data: bytes
    stored: bool  # false for zeros that take no room in flash


class Symbol(NamedTuple):
    value: int  # that of a Thumb function has its lowest bit set
    size: int
    is_code: bool  # a function, or a global label that has no type
    is_data: bool


@dataclass(frozen=True)
class Executable:
    sections: dict[str, Section]  # those that take memory
    symbols: dict[str, Symbol]  # those that it defines

    @property
    def flash_bytes(self) -> int:
        return sum(len(section.data) for section in self.sections.values() if section.stored)

    @property
    def memory(self) -> list[tuple[int, bytes]]:
        """What to load, and where."""
        return [(section.address, section.data) for section in self.sections.values()]


def load(path: str | Path, machine: str) -> Executable:
    """machine is ARM, AARCH64, AVR or RISCV. Any other file raises ValueError."""
    with open(path, "rb") as file:
        try:
            elf = ELFFile(file)
            kind = elf["e_type"], elf["e_machine"], elf.little_endian
            if kind != ("ET_EXEC", f"EM_{machine}", True):
                raise ValueError(f"{path}: not a linked little-endian {machine} program")
            return Executable(_sections(elf), _symbols(elf))
        except ELFError as error:
            raise ValueError(f"{path}: not an ELF file, or a damaged one ({error})") from error


def _sections(elf: ELFFile) -> dict[str, Section]:
    return {
        section.name: Section(
            section["sh_addr"], section.data(), section["sh_type"] != "SHT_NOBITS"
        )
        for section in elf.iter_sections()
        if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_size"]
    }


def _symbols(elf: ELFFile) -> dict[str, Symbol]:
    table = elf.get_section_by_name(".symtab")
    symbols = {}
    for symbol in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
        kind, binding = symbol["st_info"]["type"], symbol["st_info"]["bind"]
        place = symbol["st_shndx"]
        if place != "SHN_UNDEF":
            is_label = (kind, binding) == ("STT_NOTYPE", "STB_GLOBAL") and place != "SHN_ABS"
            is_code, is_data = kind == "STT_FUNC" or is_label, kind == "STT_OBJECT"
            symbols[symbol.name] = Symbol(symbol["st_value"], symbol["st_size"], is_code, is_data)
    return symbols
