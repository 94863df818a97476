"""aglar info without a file, and aglar speed."""

import json
import os

import oracle
import pytest

ALGORITHMS = [*oracle.AEADS, *oracle.HASHES]


def rows(result):
    return [line.replace(",", "").split() for line in result.stdout.decode().splitlines() if line]


def test_info_gives_sizes_and_the_back_end(aglar, backend):
    table = {row[0]: row[1:] for row in rows(aglar("info", "--backend", backend.upper()))}
    assert table["schwaemm256-128"][:3] == ["16", "32", "16"]
    assert table["xoesch384"][:3] == ["48", "or", "any"]
    assert all(table[name].count(backend) == 2 for name in [*ALGORITHMS, "esch256-tree"])


def test_info_as_json_says_the_same(aglar):
    facts = json.loads(aglar("info", "--json").stdout)
    assert aglar("--version").stdout.decode() == f"aglar {facts['version']}\n"
    assert facts["backends"] == aglar.facts["Back ends"].split()
    assert facts["threads"] == int(aglar.facts["Threads"])
    assert facts["openssl"] is aglar.has_openssl
    assert facts["jansson"] is (aglar.facts["Jansson"] == "yes")

    table = {row[0]: row[1:] for row in rows(aglar("info"))}
    assert [cipher["name"] for cipher in facts["ciphers"]] == list(oracle.AEADS)
    assert {hash_["name"] for hash_ in facts["hashes"]} == {*oracle.HASHES, "esch256-tree"}
    for row in facts["ciphers"] + facts["hashes"]:
        cells = [row[name] for name in row if name.endswith("_size")]
        cells += ["or", "any"] if row.get("xof") else []
        cells += [row["single"], row["batch"]]
        cells += [row["lanes"], "lanes"] if row["lanes"] > 1 else []
        assert [str(cell) for cell in cells] == table[row["name"]]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="no CPU affinity here")
def test_threads_follow_the_cpu_affinity(aglar):
    allowed = os.sched_getaffinity(0)
    assert aglar.facts["Threads"] == str(len(allowed))
    confined = aglar("info", preexec_fn=lambda: os.sched_setaffinity(0, [min(allowed)]))
    assert ["Threads:", "1"] in rows(confined)


@pytest.mark.native
def test_speed_measures_everything(aglar):
    table = [row for row in rows(aglar("speed")) if "." in row[-1]]
    primitives = ["sparkle256", "sparkle384", "sparkle512", "gimli", "ascon"]
    primitives += [f"chacha{rounds}" for rounds in (8, 12, 20)]
    primitives += [f"speedy-{rounds}-192" for rounds in (5, 6, 7)]
    assert {row[0] for row in table} == {*ALGORITHMS, *([] if aglar.backend else primitives)}
    assert all(float(cell) > 0 for row in table for cell in row if "." in cell)


def test_speed_takes_names_and_a_back_end(aglar, backend):
    [row] = rows(aglar("speed", "--backend", backend, "SCHWAEMM256-128"))[2:]
    assert (row[0], row[1], row[4], len(row)) == ("schwaemm256-128", backend, backend, 7)


def test_speed_takes_a_family_of_primitives(aglar):
    if aglar.backend:
        pytest.skip("primitives take no back end")
    names = [row[0] for row in rows(aglar("speed", "chacha", "speedy-6-192"))[1:]]
    assert names == ["chacha8", "chacha12", "chacha20", "speedy-6-192", "speedy-6-192"]


def test_speed_explains_the_tree_by_its_leaves(aglar):
    row, note = rows(aglar("speed", "--backend", "c", "esch256-tree"))[2:]
    assert (row[0], len(row)) == ("esch256", 7)
    assert "esch256-tree" in note
