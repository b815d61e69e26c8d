"""Runs a command, and measures its whole process tree."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Row = tuple[str, str, str, str]


@dataclass
class Run:
    output: str
    cpu: float
    wall: float
    peak_mib: float

    def json(self) -> Any:
        return json.loads(self.output)


def run(*command: object) -> Run:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        words = [str(word) for word in command]
        with subprocess.Popen(
            words, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            errors.seek(0)
            sys.exit(f"{' '.join(words)} failed:\n{errors.read()}")
    cpu = usage.ru_utime + usage.ru_stime
    return Run(output, cpu, time.monotonic() - start, usage.ru_maxrss / 1024)
