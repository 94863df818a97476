"""Prints what a short packet costs among many: `bench/run packets`.

The library's figures come from the benchmark program, as in x86.py. The Python gateway's is the
least CPU time of many turns, the kernel's included, with its database in a temporary folder.
"""

import math
import random
import runpy
import tempfile
import time
from pathlib import Path

import aglar
from common import AEADS, RESULTS, TOP, publish, table
from x86 import Program, Speeds, parse_options

SIZES = {20: "20 B", 64: "64 B", 0: "Mixed"}
PACKETS = 256
GATEWAY = "gateway/open-packets"
CIPHERS = {
    f"{name}/{call}": f"{name}, {label}"
    for name in AEADS
    for call, label in (
        ("seal-packets", "sealing"),
        ("open-packets", "opening"),
        ("open-packets-singly", "opening one by one"),
    )
    if call == "open-packets" or name in ("schwaemm256-128", "ascon-aead128")
}
PEERS = {
    "ipsec-mb-aes-128-gcm/seal-packets": "IPsec-MB AES-128-GCM, with key set-up",
    "ipsec-mb-aes-128-gcm/seal-packets-kept-keys": "IPsec-MB AES-128-GCM, expanded keys kept",
    "ipsec-mb-chacha20-poly1305/seal-packets": "IPsec-MB ChaCha20-Poly1305",
}
MACS = {
    f"{name}/mac-packets{call}": f"{name}, {label}"
    for name in ("xoesch256", "ascon-xof128")
    for call, label in (("", "a key each"), ("-one-key", "one key"), ("-singly", "one by one"))
}


def python_gateway(size: int, turns: int) -> float:
    """Millions of packets a second."""
    example, rng = runpy.run_path(str(TOP / "examples/packets/gateway.py")), random.Random(1)
    devices, best = range(PACKETS), math.inf
    with tempfile.TemporaryDirectory() as folder:
        example["create_database"](Path(folder, "devices.db"))
        gateway = example["Gateway"](bytes(32), Path(folder, "devices.db"))
        for device in devices:
            gateway.enroll(device)
        keys = gateway.keys(devices, b"uplink")
        for counter in range(1, turns + 1):
            packets = []
            for device, key in enumerate(keys):
                header, data = (
                    example["HEADER"].pack(device, counter),
                    bytes(size or rng.randint(8, 128)),
                )
                nonce = header.ljust(example["NONCE_SIZE"], b"\0")
                packets.append(
                    header + aglar.aead(example["CIPHER"], key).encrypt(nonce, data, header)
                )
            started = time.thread_time()
            results = gateway.open_many(packets)
            best = min(best, time.thread_time() - started)
            assert not any(isinstance(result, example["Refused"]) for result in results)
    return PACKETS / best / 1e6


def measure(program: Program, runs: int) -> Speeds:
    """Whatever the program has, in one run: IPsec-MB and the release are optional."""
    calls = [*CIPHERS, *(f"release:{call}" for call in CIPHERS), *PEERS, *MACS, GATEWAY]
    names = (f"{call}/{size}" for call in calls for size in SIZES)
    return program.measure([name for name in names if name in program.names], runs)


def main() -> None:
    program, options = parse_options(__doc__)
    runs = max(options.runs, 1)
    speed = measure(program, runs)

    def speeds(call: str) -> list[float]:
        return [speed[name] for size in SIZES if (name := f"{call}/{size}") in speed]

    def times(calls: dict[str, str]) -> str:
        rows = ([calls[c], *(f"{1000 / s:,.0f}" for s in speeds(c))] for c in calls if speeds(c))
        return table(["ns for a packet", *SIZES.values()], rows)

    gateways = {
        "`gateway.c`": speeds(GATEWAY),
        "`gateway.py`, with SQLite": [python_gateway(size, runs) for size in SIZES],
    }
    rates = (
        [name, *(f"{float(f'{s * 1e6:.2g}'):,.0f}" for s in each)]
        for name, each in gateways.items()
    )
    publish(RESULTS, {"packets": times(CIPHERS | PEERS), "macs": times(MACS)}, options.write)
    publish(
        "packets.md",
        {"gateways": table(["Packets a second", *SIZES.values()], rates)},
        options.write,
    )
    if options.release:
        ratios = (
            [
                label,
                *(
                    f"{new / old:.2f}"
                    for new, old in zip(speeds(c), speeds(f"release:{c}"), strict=True)
                ),
            ]
            for c, label in CIPHERS.items()
        )
        print(table(["Speed, release = 1", *SIZES.values()], ratios))


if __name__ == "__main__":
    main()
