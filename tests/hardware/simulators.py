"""Running Icarus, Verilator and Yosys on the cores, and the official records."""

import hashlib
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

import oracle

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
RTL = sorted((TOP / "rtl").glob("*.v"))
BUILD = Path(os.environ.get("AGLAR_BUILD", TOP / "build")).resolve()
ROUNDS = (1, 2, 3, 4, 6, 8, 12, 24)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command[0]}:\n{done.stdout[-2000:]}{done.stderr[-4000:]}"
    return done.stdout


class Core(NamedTuple):
    module: str
    parameter: str = ""
    value: int = 0

    def __str__(self):
        return f"{self.module}#(.{self.parameter}({self.value}))" if self.parameter else self.module


def icarus(folder, bench, *arguments):
    """Compiles a bench, and returns the command that runs it."""
    run("iverilog", "-g2012", "-s", bench, "-o", folder / bench, HERE / f"{bench}.v", *arguments)
    return ["vvp", "-n", folder / bench]


def verilator(folder, top, *arguments):
    """Compiles in one unit at -O1, which is the quickest over compiling and running together."""
    make = "OPT_FAST=-O1 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"
    options = ["--cc", "--exe", "--build", "-j", "2", "--Mdir", folder, "-MAKEFLAGS", make]
    run("verilator", *options, "--top-module", top, "-o", top, HERE / f"{top}.v", *RTL, *arguments)
    return folder / top


def netlist(folder, core, flow):
    """Synthesizes a core as module `top`. Returns what Icarus needs to simulate that."""
    script, library = {
        "xilinx": ("synth_xilinx -family xc6s -flatten -nowidelut -noiopad -noclkbuf", "xilinx"),
        "ice40": ("synth_ice40", "ice40"),
    }[flow]
    setting = f"chparam -set {core.parameter} {core.value} {core.module};" * bool(core.parameter)
    script = (
        f"{setting} hierarchy -top {core.module}; rename -top top; {script} -top top;"
        " setattr -mod -unset keep_hierarchy; flatten; splitnets; opt_clean -purge; check -assert;"
        " write_verilog -noattr net.v"
    )
    run("yosys", "-q", "-f", "verilog -defer", "-p", script, *RTL, cwd=folder)
    cells = f"/usr/share/yosys/{library}/cells_sim.v"
    return ["-DCORE=top", "-DNO_ICE40_DEFAULT_ASSIGNMENTS", folder / "net.v", cells]


@cache
def official(name):
    """The records of an official file: made by the command, and proved by the file's digest."""
    path = BUILD / f"{name}.txt"
    path.write_text(run(BUILD / "aglar", "kat", "generate", name))
    line = f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}"
    assert line in (TOP / "vectors" / "kat.sha256").read_text().splitlines()
    return list(oracle.records(path))
