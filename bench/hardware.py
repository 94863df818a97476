"""Area, clock and throughput of the cores in rtl/, from the flows of hardware_cost.py."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import common
import hardware_cost
from hardware_cost import Figures

RATE_BITS = 128
EXCHANGE_CYCLES = 13  # twelve shifts and a start
SEEDS = 3
TOOL_TIMEOUT = 3600


class Core(NamedTuple):
    label: str
    top: str
    rounds: int | None = None
    cycles: int = 24


def parallel(rounds: int) -> Core:
    return Core(f"{rounds} round{'s' * (rounds > 1)}", "aglar_gimli", rounds, 24 // rounds)


PERMUTATIONS = [Core("serial", "aglar_gimli_serial", cycles=96), *map(parallel, (1, 2, 4))]
AROUND = [Core("streaming, 1 round", "aglar_gimli_stream"), Core("APB, 1 round", "aglar_gimli_apb")]
# These take far longer, and the widest do not fit the iCE40.
WIDE = [*map(parallel, (3, 6, 8, 12, 24))]
CORES = {core.label.split(",")[0].split()[0]: core for core in PERMUTATIONS + AROUND + WIDE}

SPEED = ["MHz", "ns", "Mbit/s"]
HEADERS = {
    "xc6s": ["Spartan-6", "Cycles", "LUTs", "Flip-flops", "LUT levels", "Mbit/s for each MHz"],
    "ice40": ["iCE40 HX8K", "Cycles", "Cells", *SPEED],
    "asic": ["180 nm", "Cycles", "GE", *SPEED],
}


def measure(core: Core, flow: str) -> Figures:
    with TemporaryDirectory() as folder:
        job = hardware_cost.Job(
            files=sorted((common.TOP / "rtl").glob("*.v")),
            top=core.top,
            parameters={"ROUNDS_PER_CYCLE": str(core.rounds)} if core.rounds else {},
            flatten=flow != "xc6s",
            clock="pclk" if core.top.endswith("apb") else "clk",
            seeds=SEEDS,
            liberty=Path(hardware_cost.LIBERTY),
            timeout=TOOL_TIMEOUT,
            folder=Path(folder),
        )
        return hardware_cost.FLOWS[flow](job)


def row(core: Core, flow: str, figures: Figures) -> list[str]:
    bits_per_cycle = RATE_BITS / (core.cycles + EXCHANGE_CYCLES)
    if flow == "xc6s":
        cells = [f"{figures[name]:,}" for name in ("luts", "ffs", "levels")]
        throughput = f"{bits_per_cycle:.2f}"
    else:
        area, mhz = figures["cells" if flow == "ice40" else "ge"], figures["fmax_mhz"]
        cells = [f"{area:,}", f"{mhz:.1f}", f"{1000 * core.cycles / mhz:.1f}"]
        throughput = f"{bits_per_cycle * mhz:,.0f}"
    # Behind APB, the processor sets the pace.
    return [core.label, str(core.cycles), *cells, "" if core.top.endswith("apb") else throughput]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run hardware", description=__doc__)
    parser.add_argument("--flow", action="append", choices=HEADERS, help="default: all three")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--core", action="append", choices=CORES, help="default: as in the manual")
    choice.add_argument("--write", action="store_true", help="put the tables in docs/hardware.md")
    args = parser.parse_args()
    for flow in args.flow or HEADERS:
        usual = PERMUTATIONS if flow == "ice40" else PERMUTATIONS + AROUND
        rows = []
        for core in [CORES[name] for name in args.core] if args.core else usual:
            figures = measure(core, flow)
            print(f"{flow}, {core.label}: {figures}", file=sys.stderr)
            rows.append(row(core, flow, figures))
        common.publish("hardware.md", {flow: common.table(HEADERS[flow], rows)}, args.write)


if __name__ == "__main__":
    main()
