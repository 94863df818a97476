#!/usr/bin/env python3
"""Models a target and prints its figures. bench/figures.json records them, beside the peers'."""

import argparse
import json
import sys
from collections.abc import Sequence

from aarch64_cycles import ModelError
from common import AEADS, FIXED_HASHES, RESULTS, TOP, ToolError, publish, table
from firmware_call import CallError
from modelled import COMPARED, TARGETS, Columns

Tables = dict[str, dict[str, Columns]]  # by the table's name, then by the row's label

RECORD = TOP / "bench" / "figures.json"
PAGES = {"primitives": "primitives.md", "chacha-on-arm": "primitives.md"}
# For docs/choosing.md: each core's target, and its table of whole calls.
MICROCONTROLLERS = {
    "Cortex-M3": ("cortex-m", "calls"),
    "Cortex-M0": ("m0", "calls"),
    "AVR": ("avr", "calls"),
    "RV32IMC": ("riscv", "rv32imc"),
    "RV32IMC with Zbb and Zbkb": ("riscv", "rv32imc-zbkb"),
}


def load() -> dict[str, Tables]:
    """By target. The figures of other code, which nothing here reruns, are under "peers"."""
    record: dict[str, Tables] = json.loads(RECORD.read_text())
    return record


def save(record: dict[str, Tables]) -> None:
    """A line for each row, so that changes to different targets merge."""

    def nested(value: object, depth: int) -> str:
        if depth == 3 or not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
        indent = "  " * depth
        lines = (f'{indent}  "{key}": {nested(item, depth + 1)}' for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"

    RECORD.write_text(nested(record, 0) + "\n")


def cell(values: Sequence[float]) -> str:
    return " / ".join(
        f"{value:,}" if isinstance(value, int) else f"{value:,.1f}" for value in values
    )


def render(rows: dict[str, Columns], peers: dict[str, Columns]) -> str:
    joined = {
        label: columns | {f"Peer: {name.lower()}": v for name, v in peers.get(label, {}).items()}
        for label, columns in rows.items()
    }
    header = list(dict.fromkeys(name for columns in joined.values() for name in columns))
    lines = (
        [label, *(cell(row.get(name, ())) for name in header)] for label, row in joined.items()
    )
    return table(["", *header], lines)


def comparison(calls: dict[str, Columns], peers: Tables) -> str:
    """Aglar beside what firmware uses otherwise."""
    labels = [f"{name}, {profile}" for name in COMPARED for profile in ("fast", "small")]
    rows = {
        label: {column: calls[label][column] for column in ("Cycles", "Flash", "Stack")}
        for label in labels
        if label in calls
    }
    return render(rows | peers["cortex-m comparison"], {})


def riscv_comparison(tables: Tables, peers: Tables) -> str:
    rows = {
        f"{name}, fast": {
            "rv32imc": tables["rv32imc"][f"{name}, fast"]["Cycles"],
            "Zbb and Zbkb": tables["rv32imc-zbkb"][f"{name}, fast"]["Cycles"],
            "Flash on rv32imc": tables["rv32imc"][f"{name}, fast"]["Flash"],
        }
        for name in COMPARED
    }
    return render(rows | peers["riscv comparison"], {})


def fastest(record: dict[str, Tables]) -> str:
    """Which algorithm takes the fewest cycles, for each core, profile and length."""

    def winners(calls: dict[str, Columns], profile: str) -> list[str]:
        return [
            min((calls[f"{name}, {profile}"]["Cycles"][length], name) for name in names)[1]
            for names in (AEADS, FIXED_HASHES)
            for length in (0, 1)
        ]

    rows = (
        [f"{core}, {profile}", *winners(record[target][name], profile)]
        for core, (target, name) in MICROCONTROLLERS.items()
        for profile in ("fast", "small")
    )
    return table(["", "Cipher, 16 B", "Cipher, 1 KiB", "Hash, 16 B", "Hash, 1 KiB"], rows)


def show(target: str, tables: Tables, peers: Tables, write: bool) -> None:
    texts = {
        f"{target} {name}": render(rows, peers.get(f"{target} {name}", {}))
        for name, rows in tables.items()
    }
    if target == "cortex-m" and write:
        texts["cortex-m comparison"] = comparison(tables["calls"], peers)
    if target == "riscv" and write:
        texts["riscv comparison"] = riscv_comparison(tables, peers)
    publish(PAGES.get(target, RESULTS), texts, write)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=[*TARGETS, "tables"])
    parser.add_argument("--only", default="", metavar="TEXT", help="only rows with this text")
    parser.add_argument("--write", action="store_true", help="record them, and update the manual")
    options = parser.parse_args()

    record = load()
    if options.target == "tables":
        for target in TARGETS:
            show(target, record[target], record["peers"], options.write)
        publish("choosing.md", {"fastest": fastest(record)}, options.write)
        return
    tables: Tables = {}
    for name, label, measure in TARGETS[options.target]():
        recorded = record[options.target].get(name, {})
        if options.only in label:
            tables.setdefault(name, {})[label] = measure()
        elif options.write and label in recorded:
            tables.setdefault(name, {})[label] = recorded[label]
    if options.write:
        save(load() | {options.target: tables})
        publish("choosing.md", {"fastest": fastest(load())}, write=True)
    show(options.target, tables, record["peers"], options.write)


if __name__ == "__main__":
    try:
        main()
    except (CallError, ModelError, ToolError) as error:
        sys.exit(f"error: {error}")
