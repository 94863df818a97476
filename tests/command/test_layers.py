"""The shape of cli/: dependencies go one way, and what all commands do is done in one place."""

import re
from pathlib import Path

import pytest

CLI = Path(__file__).resolve().parents[2] / "cli"
SOURCES = {
    path.relative_to(CLI): re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
    for path in CLI.rglob("*.[ch]")
}

# A folder may use itself and those in the rows above it.
LAYERS = [
    {"text"},
    {"console"},
    {"args"},
    {"crypt", "kat"},
    {"hash"},
    {"info", "speed"},
    {"main"},
]
LEVEL = {folder: level for level, row in enumerate(LAYERS) for folder in row}


def test_dependencies_go_one_way():
    assert {path.parts[0] for path in SOURCES} == set(LEVEL)
    upward = [
        (str(path), used)
        for path, text in SOURCES.items()
        for used in re.findall(r'#include "(?!host/|lib/algorithm_list)(?:cli/)?([^/"]+)', text)
        if used != path.parts[0] and LEVEL.get(used, len(LAYERS)) >= LEVEL[path.parts[0]]
    ]
    assert upward == []


@pytest.mark.parametrize(
    ("calls", "homes"),
    [
        ("v?f?printf|f?puts|f?putc|putchar|fwrite|fopen|fgets|getline|fread", set()),
        ("iconv|pthread_create", set()),
    ],
)
def test_one_way_to_do_it(calls, homes):
    callers = {str(path) for path, text in SOURCES.items() if re.search(rf"\b({calls})\(", text)}
    assert callers == homes
