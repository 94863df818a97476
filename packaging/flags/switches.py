"""switches.py OBJECT: prints the switches that the flags of probe.c's object call for."""

import sys
from pathlib import Path

recorded = Path(sys.argv[1]).read_bytes().replace(b"\0", b" ").split()
for flag, switch in map(str.split, Path(__file__).with_suffix(".txt").read_text().splitlines()):
    if flag.encode() in recorded:
        print(f"#ifndef {switch}\n#define {switch} 1\n#endif")
