"""Times the demo, a simulated pairing and sweeps, each from an empty cache. Name some to pick."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).parents[1]


LITEPAIR = ".venv/bin/litepair"
BARE = '[[points]]\ndesign = "binary163"\noperation = "fieldmul"\ncurve = "b163"\nvary.digit = '


def report(label, command, target):
    started = time.monotonic()
    subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    seconds = time.monotonic() - started
    print(f"{label:<28}{seconds:8.1f} s, target {target}; peak so far {peak:.2f} GiB", flush=True)


def demo(folder):
    os.environ["YOWASP_CACHE_DIR"] = str(folder.parent / "yowasp")
    report("make demo, empty cache", ["make", "demo"], "900 s")
    report("make demo, again", ["make", "demo"], "20 s")
    report("litepair run 'pair bn254'", [LITEPAIR, "run", "pair bn254"], "5 s")


def scaling(folder):
    """Each point has a netlist of its own, and both sweeps have the same mean digit."""
    for digits, target in (([10, 11], "none"), (list(range(1, 21)), "about ten times that")):
        os.environ["LITEPAIR_CACHE"] = str(folder / str(len(digits)))
        (folder / "bare.toml").write_text(f"repeats = 0\n{BARE}{digits}")
        command = [LITEPAIR, "sweep", folder / "bare.toml", "--out", folder / "out"]
        report(f"sweep of {len(digits)} netlists", command, target)


def ecc163(folder):
    command = [LITEPAIR, "sweep", "ecc163", "--out", folder / "out"]
    report("sweep ecc163, empty cache", command, "2400 s")
    report("sweep ecc163, again", command, "10 s")


def main():
    benchmarks = {each.__name__: each for each in (scaling, ecc163, demo)}
    with TemporaryDirectory() as temporary:
        for name in sys.argv[1:] or benchmarks:
            (folder := Path(temporary) / name).mkdir()
            os.environ["LITEPAIR_CACHE"] = str(folder / "cache")
            benchmarks[name](folder)


if __name__ == "__main__":
    main()
