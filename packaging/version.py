#!/usr/bin/env python3
"""Prints Aglar's version. It is written in one place: AGLAR_VERSION in <aglar/base.h>."""

from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "lib" / "include" / "aglar" / "base.h"
VERSION = HEADER.read_text(encoding="utf-8").split('#define AGLAR_VERSION "')[1].split('"')[0]

if __name__ == "__main__":
    print(VERSION)
