"""Fuzzes one reader with atheris. The corpus and any finding stay in build/fuzz/TARGET."""

import argparse
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
TARGETS = ("native", "alphageometry", "tong", "flat", "english", "geogebra", "proofs")
HANG_SECONDS = 60  # for one input, under instrumentation


def prepare(target, folder):
    from fuzz.seeds import dictionary, seeds

    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds(target)):
        (folder / "corpus" / f"seed-{index}").write_bytes(
            seed if isinstance(seed, bytes) else seed.encode()
        )
    (folder / "dictionary").write_text(dictionary(target))


def fuzz(target, seconds, folder):
    """The exit status of libFuzzer, its log, and the seconds of CPU that it had."""
    flags = (
        f"-max_total_time={seconds}",
        f"-max_len={20_000 if target == 'proofs' else 2_000}",
        f"-timeout={HANG_SECONDS}",
        f"-dict={folder / 'dictionary'}",
        f"-artifact_prefix={folder}/",
        "-print_final_stats=1",
    )
    path = os.pathsep.join(filter(None, (str(TESTS), os.environ.get("PYTHONPATH"))))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with (folder / "log").open("wb") as log:
        done = subprocess.run(
            [sys.executable, "-m", "fuzz.target", target, *flags, folder / "corpus"],
            stdout=log,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": path, "TMPDIR": str(folder)},
        )
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    return done.returncode, (folder / "log").read_text(errors="replace"), cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=int)
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("it takes at least one second")
    folder = TESTS.parent / "build" / "fuzz" / options.target
    prepare(options.target, folder)
    status, log, cpu = fuzz(options.target, options.seconds, folder)
    if status:
        print(*log.splitlines()[-40:], sep="\n")
    executions = re.findall(r"number_of_executed_units: (\d+)", log) or [0]
    edges = re.findall(r" cov: (\d+)", log) or [0]
    outcome = f"A FINDING: see {folder / 'log'}" if status else "no finding"
    print(
        f"{options.target}: {int(executions[-1]):,} executions in {cpu:.0f} s of CPU, "
        f"{int(edges[-1]):,} edges covered, {outcome}"
    )
    return 1 if status else 0


if __name__ == "__main__":
    sys.path.insert(0, str(TESTS))
    sys.exit(main())
