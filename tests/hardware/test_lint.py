"""Every module, with every parameter, is Verilog-2005 that draws no warning."""

import subprocess

import pytest
from simulators import ROUNDS, RTL, Core, run

CORES = [
    *(Core("aglar_gimli", "ROUNDS_PER_CYCLE", rounds) for rounds in ROUNDS),
    Core("aglar_gimli_serial"),
    *(
        Core(f"aglar_gimli_{top}", "SERIAL", serial)
        for top in ("stream", "apb")
        for serial in (0, 1)
    ),
]


def verilator_lint(core):
    setting = [f"-G{core.parameter}={core.value}"] if core.parameter else []
    language = ["--default-language", "1364-2005"]
    return ["verilator", "--lint-only", "-Wall", *language, "--top", core.module, *setting, *RTL]


@pytest.mark.parametrize("core", CORES, ids=str)
def test_no_warnings(core):
    run(*verilator_lint(core))
    setting = [f"-P{core.module}.{core.parameter}={core.value}"] if core.parameter else []
    command = ["iverilog", "-g2005", "-Wall", "-tnull", "-s", core.module, *setting, *RTL]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("rounds", [5, 25])
def test_other_round_counts_are_refused_by_name(rounds):
    command = verilator_lint(Core("aglar_gimli", "ROUNDS_PER_CYCLE", rounds))
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    assert "ROUNDS_PER_CYCLE_must_divide_24" in done.stderr
