"""The library's calls on AArch64 and ARMv7-A under Unicorn, each one checked as it runs.

A call must keep the calling convention, leave the same trace of instructions and addresses for
each filling of its secrets, and, where the oracle models it, give the right bytes.
"""

from pathlib import Path

import oracle
from arm_linux import Calls, filled
from common import PERMUTATIONS


class CheckedCalls(Calls):
    def __init__(self, target, compiler="gcc", trials=1, **build):
        super().__init__(target, compiler, [Path(__file__).with_name("arm_linux_flaws.S")], **build)
        self.placement = {}  # further arguments for the model's call
        self.trials = trials
        self.buffers = []  # before and after each trial of the last call

    def call(self, name, arguments):
        runs, self.buffers = [], []
        for trial in range(self.trials):
            given = filled(arguments, trial)
            runs.append(self.program.call(name, given, **self.placement))
            assert not runs[-1].violations, f"{name}: {', '.join(runs[-1].violations)}"
            self.buffers.append(([a for a in given if isinstance(a, bytes)], runs[-1].buffers))
        traces = {run.trace_hash for run in runs}
        assert len(traces) == 1, f"{name} has a branch or an address that depends on a secret"
        return runs[0]

    def permutation(self, name, steps, backend=None):
        run = super().permutation(name, steps, backend)
        for before, after in self.buffers:
            assert after[0] == PERMUTATIONS[name].model(before[0], steps), f"{name} is wrong"
        return run

    def aead(self, name, handle, length, ad_length, verb):
        run = super().aead(name, handle, length, ad_length, verb)
        for (_, _, message, ad, nonce, key), after in self.buffers:
            if verb == "encrypt":
                assert after[1] == oracle.AEADS[name].encrypt(key, nonce, ad, message), name
        return run

    def hash(self, name, handle, length):
        run = super().hash(name, handle, length)
        for (_, out, message), after in self.buffers:
            assert after[1] == oracle.HASHES[name].digest(message, len(out)), f"{name} is wrong"
        return run
