"""Times `make demo` from an empty cache and again, and one simulated pairing."""

import os
import resource
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).parents[1]


def report(label, command, target_s):
    started = time.monotonic()
    subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True)
    print(f"{label:<36}{time.monotonic() - started:8.1f} s    target {target_s} s", flush=True)


def main():
    with TemporaryDirectory() as cache:
        os.environ["LITEPAIR_CACHE"] = cache
        os.environ["YOWASP_CACHE_DIR"] = str(Path(cache) / "yowasp")
        report("make demo, empty cache", ["make", "demo"], 900)
        report("make demo, again", ["make", "demo"], 20)
        report("litepair run 'pair bn254'", [".venv/bin/litepair", "run", "pair bn254"], 5)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    print(f"{'largest process':<36}{peak:8.2f} GiB  target 4 GiB")


if __name__ == "__main__":
    main()
