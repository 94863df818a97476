"""No modelled figure is more than 1% worse than its record in bench/figures.json."""

from functools import partial

import checked_arm_linux
import checked_firmware
import figures
import modelled
import pytest
from common import TOP


class CheckedRiscvCalls(checked_firmware.CheckedCalls):
    stack_limit = 512  # some rows are of the portable C


# Where calls can be checked, the same run shows that what is measured is right.
TARGETS = modelled.TARGETS | {
    "aarch64": partial(modelled.aarch64_rows, checked_arm_linux.CheckedCalls),
    "cortex-m": partial(modelled.cortex_m_rows, "m3", checked_firmware.CheckedCalls),
    "riscv": partial(modelled.riscv_rows, CheckedRiscvCalls),
    "m0": partial(modelled.cortex_m_rows, "m0", checked_firmware.CheckedCalls),
}


def flattened(tables):
    return {
        f"{table}: {label}: {column} [{position}]": value
        for table, rows in tables.items()
        for label, columns in rows.items()
        for column, values in columns.items()
        for position, value in enumerate(values)
    }


def complaints(recorded, measured):
    """Less is better in every column."""
    old, new = flattened(recorded), flattened(measured)
    return [
        f"{name} is {new.get(name, 'not measured')}, and the record has {old.get(name, 'none')}"
        for name in old | new
        if name not in old or name not in new or 100 * new[name] > 101 * old[name]
    ]


@pytest.mark.parametrize("target", TARGETS)
def test_figures(target):
    measured = {}
    for table, label, measure in TARGETS[target]():
        measured.setdefault(table, {})[label] = measure()
    assert measured
    if found := complaints(figures.load()[target], measured):
        advice = f"If that is intended, record it: bench/run {target} --write"
        pytest.fail("\n".join([*found, advice]), pytrace=False)


def test_the_advice_on_choosing_follows_the_record():
    page = (TOP / "docs" / "choosing.md").read_text()
    assert figures.fastest(figures.load()) in page, "run bench/run tables --write"


@pytest.mark.parametrize(
    ("cycles", "count"), [([1, 1], 0), ([202, 1010], 0), ([203, 1010], 1), ([200], 1), ([1] * 3, 1)]
)
def test_comparison_allows_one_per_cent_and_no_gap(cycles, count):
    recorded = {"calls": {"row": {"Cycles": [200, 1000]}}}
    assert len(complaints(recorded, {"calls": {"row": {"Cycles": cycles}}})) == count
