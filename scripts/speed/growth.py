"""Times each command, the plugin and the library on an input and on one ten times as large."""

import gzip
import itertools
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from speed import sources
from speed.running import ROOT, Row, run

Command = list[object]
# Writes an input of the given size, and returns the command to time.
Workload = Callable[[int], Command]
# A short run is repeated until this much time has gone, and the fastest counts.
ENOUGH_SECONDS = 1


class Workloads:
    def __init__(self, abismith: Path, folder: Path) -> None:
        self.abismith = abismith
        self.paths = (folder / str(number) for number in itertools.count())

    def write(self, text: str, suffix: str) -> Path:
        path = next(self.paths).with_suffix(suffix)
        path.write_text(text, encoding="utf-8")
        return path

    def source(self, make: Callable[[int], str], size: int) -> Path:
        return self.write(make(size), ".cpp" if make is sources.classes else ".c")

    def on_source(self, words: str, make: Callable[[int], str]) -> Workload:
        return lambda size: [self.abismith, *words.split(), self.source(make, size)]

    def plugin(self, make: Callable[[int], str]) -> Workload:
        def command(size: int) -> Command:
            value_form = run(self.abismith, "lower", "--emit", "value", self.source(make, size))
            plugin = self.abismith.parent.parent / "lib/abi-lower.so"
            path = self.write(value_form.output, ".ll")
            return ["opt-22", f"-load-pass-plugin={plugin}", "-passes=abi-lower", "-S", path]

        return command

    def llvmcall(self, make: Callable[[int], str]) -> Workload:
        words = ["llvmcall", "--type", "i32(i32)", "--entry", "entry", "7", "--module"]
        return lambda size: [self.abismith, *words, self.write(make(size), ".ll")]

    def julia_records(self, size: int) -> Command:
        with gzip.open(ROOT / "corpus/julia/signatures-1.12.5.jsonl.gz", "rt") as records:
            text = "".join(itertools.islice(itertools.cycle(records), size))
        return [self.abismith, "classify", "--abi", "julia", "--json", self.write(text, ".jsonl")]

    def files(self, size: int) -> Command:
        files = [self.write(sources.functions(2 + n % 7), ".c") for n in range(size)]
        return [self.abismith, "check", *files]

    def rules(self, size: int) -> Command:
        rules = self.write(sources.rules(size), ".toml")
        return [self.abismith, "fuzz", "--cases", 32, "--opt", 0, "--known", rules]

    def generate(self, size: int) -> Command:
        return [self.abismith, "generate", "--cases", size]

    def campaign(self, cases: int, *options: object) -> Path:
        out = next(self.paths)
        run(self.abismith, "fuzz", "--cases", cases, "--opt", 0, "--out", out, *options)
        return out

    def replay(self, size: int) -> Command:
        return [self.abismith, "check", "--opt", 0, self.campaign(size) / "corpus"]

    def merge(self, size: int) -> Command:
        shards = [self.campaign(64, "--seed", seed) for seed in range(size)]
        return [self.abismith, "merge", "all", *shards]

    def nights(self, count: int) -> Path:
        out = self.campaign(8)
        run(ROOT / "tests/lit/operations/Inputs/make-nights", out, count)
        return out

    def report(self, size: int) -> Command:
        return [self.abismith, "report", self.nights(size), "-o", "report.html"]

    def conclude(self, size: int) -> Command:
        out = self.nights(size)
        run(self.abismith, "fuzz", "--cases", 8, "--out", out, "--group", "tonight")
        # A night is concluded only once, so each run takes a copy.
        return ["sh", "-c", 'cp -r "$1" out && "$0" conclude out tonight', self.abismith, out]

    def table(self) -> Iterator[tuple[str, int, Workload]]:
        shapes = [sources.functions, sources.fields, sources.calls, sources.arguments]
        for make in [*shapes, sources.classes]:
            for words in ("lower", "lower --opt 2", "classify", "check --opt 0", "copies --opt 0"):
                yield f"`{words}`, # {make.__name__}", 1000, self.on_source(words, make)
            yield f"The plugin, # {make.__name__}", 1000, self.plugin(make)
        for make in (sources.declarations, sources.instructions):
            yield f"`llvmcall`, # {make.__name__}", 1000, self.llvmcall(make)
        yield "`classify --abi julia`, # records", 2000, self.julia_records
        yield "`check`, # files", 5, self.files
        yield "`check`, the corpus of # cases", 200, self.replay
        yield "`fuzz --known`, # rules", 1000, self.rules
        yield "`generate`, # cases", 200, self.generate
        yield "`merge`, # shards", 3, self.merge
        yield "`report`, # nights", 100, self.report
        yield "`conclude`, # nights", 100, self.conclude


def seconds(command: Command) -> float:
    times = [run(*command).cpu]
    while sum(times) < ENOUGH_SECONDS and len(times) < 5:
        times.append(run(*command).cpu)
    return min(times)


def row(name: str, size: int, small: float, large: float) -> Row:
    name = name.replace("#", f"{size:,}")
    return name, f"{small * 1000:,.1f} ms", f"{large * 1000:,.1f} ms", f"{large / small:.1f}"


def library(abismith: Path, pattern: str) -> Iterator[Row]:
    for shape in ("functions", "fields", "calls"):
        if re.search(pattern, name := f"`lowerModule`, # {shape}"):
            only = f"--benchmark_filter=^lower/{shape}/10000?$"
            report = run(abismith.with_name("abismith-bench"), only, "--benchmark_format=json")
            small, large = (each["cpu_time"] / 1e6 for each in report.json()["benchmarks"])
            yield row(name, 1000, small, large)


def measure(abismith: Path, pattern: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name, size, workload in Workloads(abismith, Path(folder)).table():
            if re.search(pattern, name):
                yield row(name, size, seconds(workload(size)), seconds(workload(10 * size)))
    yield from library(abismith, pattern)
