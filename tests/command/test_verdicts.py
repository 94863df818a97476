"""The table of verdicts that every client shares (vectors/files/README.md)."""

import csv

import pytest
from crypt_support import PLAIN, SAMPLES

with open(SAMPLES / "verdicts.tsv", encoding="utf-8", newline="") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.openssl
@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(list(row.values())[:4]))
def test_verdict(aglar, row):
    options = {
        "-k": row["keys"],
        "--passphrase-file" if row["keys"] == "-" else "--key-passphrase-file": row["passphrase"],
        "--context": row["context"],
    }
    words = [word for pair in options.items() if pair[1] != "-" for word in pair]
    result = aglar("decrypt", *words, row["file"], cwd=SAMPLES, status=None)
    if row["verdict"] == "opens":
        assert (result.returncode, result.stdout, result.stderr) == (0, PLAIN, b"")
    else:
        assert result.returncode == 1
        assert row["verdict"] in result.stderr.decode().replace("--context", "context")
