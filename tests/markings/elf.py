"""Reading the markings of ELF files."""

import re
import subprocess
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
ASSEMBLY = sorted(TOP.glob("perm/**/*.S"))


def tool(command, *arguments):
    return subprocess.check_output([*command.split(), *arguments], cwd=TOP, text=True)


def library_objects(folder, pattern="*.o"):
    objects = sorted(TOP.glob(f"{folder}/lib/libaglar.so.*.p/{pattern}"))
    assert objects, f"{folder} is not built"
    return objects


def has_note(path, text):
    return text in tool("readelf --notes", path)


def object_needs_no_executable_stack(path):
    section = re.search(r"\.note\.GNU-stack(.*)", tool("readelf --wide --sections", path))
    return section is not None and not re.search(" A?X ", section[1])


def program_needs_no_executable_stack(path):
    return bool(re.search(r"GNU_STACK[0-9a-fx ]*RW  ", tool("readelf --wide --segments", path)))
