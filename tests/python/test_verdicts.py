"""vectors/files/verdicts.tsv, which every client must meet."""

import csv
import io
import re
from pathlib import Path
from types import SimpleNamespace

import aglar
import pytest

SAMPLES = Path(__file__).resolve().parents[2] / "vectors" / "files"
with open(SAMPLES / "verdicts.tsv", encoding="utf-8", newline="") as table:
    ROWS = [
        {field: value for field, value in row.items() if value != "-"}
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


def by_path(name):
    return SAMPLES / name


def in_short_reads(name):
    file = io.BytesIO(by_path(name).read_bytes())
    return SimpleNamespace(read=lambda size: file.read(min(size, 3)))


def decrypt(row, source):
    keys = None
    passphrase = aglar.load_passphrase(source(row["passphrase"])) if "passphrase" in row else None
    if "keys" in row:
        keys, passphrase = aglar.load_keys(source(row["keys"]), passphrase), None
    context = row.get("context", "")
    with aglar.open(source(row["file"]), key=keys, passphrase=passphrase, context=context) as file:
        return file.read()


@pytest.mark.parametrize("source", [by_path, in_short_reads])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(list(row.values())[:-1]))
def test_verdict(row, source):
    if row["verdict"] == "opens":
        assert decrypt(row, source) == by_path("plaintext").read_bytes()
    else:
        with pytest.raises(ValueError, match=re.escape(row["verdict"])):
            decrypt(row, source)
