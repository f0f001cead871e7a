"""Times the demo and sweeps from an empty cache, counts cycles and faults. Name some to pick."""

import json
import os
import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.host.algebra.curves import BLS12_381, BN254, CURVES
from litepair.host.api import connect
from litepair.host.design import load_design
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.operations.catalogue import PROTOCOLS, find_protocol
from support.costs import (
    MAX_CPU_SHARE,
    MAX_RATIO,
    cpu_share,
    firmware_image,
    four_pairs_and_one,
    pairing_on_ulx3s_ms,
    total_cycles,
)
from support.flips import ON_THE_CURVE, SAME_TWICE, campaign, wrong_results
from support.manual import TUTORIAL, save_files

CHECKOUT = Path(__file__).parents[1]
LITEPAIR = ".venv/bin/litepair"
BARE = '[[points]]\ndesign = "binary163"\noperation = "fieldmul"\ncurve = "b163"\nvary.digit = '
HAVE_A_TARGET = ("bls_verify", "groth16", "ecdsa_verify")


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


def loop(folder):
    """The first answer from an empty cache, and the next after an edit to a plug-in."""
    report("first pair bn254", [LITEPAIR, "run", "pair bn254"], "60 s")
    design, plugin = save_files(folder, TUTORIAL) / "hashes.toml", folder / "poseidon.py"
    command = [LITEPAIR, "run", "--design", design, "call poseidon.hash2 bn254 1 2"]
    report("the tutorial's first call", command, "60 s")
    plugin.write_text(plugin.read_text().replace("**5", "**7"))
    report("the same after an edit", command, "20 s")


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


def search(folder):
    command = [LITEPAIR, "search", "pair", "bn254", "--board", "arty_a7_35t", "--out", folder]
    report("search pair bn254", command, "1800 s")


def whole_soc(folder):
    table = '[[points]]\ndesign = "dense256"\noperation = "ecdsa_verify"\ncurve = "p256"\n'
    (folder / "soc.toml").write_text(f'scope = "soc"\n{table}')
    command = [LITEPAIR, "sweep", folder / "soc.toml", "--out", folder / "out"]
    report("a whole SoC's row", command, "600 s and 4 GiB")


def yardsticks(folder):
    for name in ("algorithms", "aes-array"):
        command = [LITEPAIR, "sweep", name, "--out", folder / name]
        report(f"sweep {name}", command, "1800 s")


def protocols(folder):
    """Simulated cycles on `default`. A secret's multiplication first empties the engine."""
    with connect() as device:
        curves = [CURVES[name] for name in device.info()["curves"]]
        for operation in PROTOCOLS:
            for curve in filter(partial(find_protocol, operation), curves):
                if operation == "groth16":
                    device.ecmul("secp256k1", 1)
                    print(
                        f"groth16 on {curve.name}, new key: {device.bench(operation, curve.name)}"
                    )
                device.ecmul("secp256k1", 1)
                cost = device.bench(operation, curve.name)
                target = f", target {MAX_CPU_SHARE:.0%}" if operation in HAVE_A_TARGET else ""
                figures = f"{cost.cycles:>10,} of {cost.total_cycles:>10,} cycles"
                print(
                    f"{operation:<26}{curve.name:<12}{figures}; CPU {cpu_share(cost):.1%}{target}"
                )
        for curve in (BN254, BLS12_381):
            four, one = four_pairs_and_one(device, curve)
            ratios = " and ".join(f"{a / b:.2f}" for a, b in zip(four, one, strict=True))
            print(f"4 pairs to 1 on {curve.name}: {ratios} in total, target {MAX_RATIO}")
        device.power(1, "bench bls_fast_aggregate_verify bls12_381")
        print(f"deepest stack: {device.stack()['used']:,} bytes", flush=True)


def defences(folder):
    """Simulated `total_cycles`, without the defences and with them."""
    on_p256 = ["ecdsa_sign p256", "ecdh p256"]
    others = ["bls_sign bls12_381", "ecdh b163", "ed25519_sign edwards25519"]
    for design, operations in (
        ("default", on_p256 + others),
        ("dense256", on_p256),
        ("hydra", on_p256),
    ):
        for operation in operations:
            bare, defended = (total_cycles(design, operation, each) for each in ([], None))
            figures = f"{bare:>10,} to {defended:>10,}: {defended / bare - 1:+.1%}"
            print(f"{design:<10}{operation:<28}{figures}", flush=True)


def leakage(folder):
    """The first run also synthesises the core. The last has ten times the traces of the first."""
    command = [LITEPAIR, "leakage", "ecmul", "p256", "--design", "dense256", "--out", folder]
    report("leakage, 200 traces", [*command, "--traces", "200"], "none")
    report("leakage, 2,000 traces", [*command, "--traces", "2000"], "1800 s and 4 GiB")


def board(folder):
    first, later = pairing_on_ulx3s_ms()
    print(f"pair bn254 on the ULX3S: {later:.2f} ms, target 1.5; {first:.2f} ms the first time")


def sizes(folder):
    """The bare-metal console's image, for the simulated SoC."""
    for name, profiles in (
        ("default", ["full", "lean", "basic", "bare", "ethereum", "bls", "ecc"]),
        ("hydra", ["full", "lean", "basic"]),
        ("classic", ["full"]),
    ):
        for profile in profiles:
            image = firmware_image(load_design(name, profile=profile), Firmware())
            print(f"{name:<10}{profile:<10}{image.stat().st_size / 1024:6.0f} KiB", flush=True)


def faults(folder):
    """It fails if a wrong result leaves, or if none does with a lesser check."""
    binary = {"ecmul b163": 100}
    prime = {"x25519": 12, "ecdsa sign": 40, "bls sign": 8, "joux key": 4}
    campaigns = [
        ("as built", "default", binary | prime, []),
        ("as built", "classic", {"aes": 40, "modexp": 8}, []),
        ("on the curve", "default", binary, [ON_THE_CURVE]),
        ("same twice", "default", binary, SAME_TWICE),
    ]
    for check, design, runs, mutations in campaigns:
        wrong = 0
        for kind in ("flipped", "stuck"):
            counts = campaign(runs, *mutations, lasting=kind == "stuck", design=design)
            for command in runs:
                figures = (f"{counts[command, x]:4} {x}" for x in ("harmless", "caught", "wrong"))
                print(f"{check:<14}{command:<12}{kind:<8}", *figures, flush=True)
            wrong += wrong_results(counts)
        assert bool(wrong) == bool(mutations)


def baseline(folder):
    options = "--json", "--path", "ssse3,clmul", "--threads", "1,2", "--passes", "40"
    output = subprocess.check_output([LITEPAIR, "baseline", *options], cwd=CHECKOUT)
    runs = {(x["path"], x["threads_granted"]): x for x in json.loads(output)["pairings"]}
    print(f"SSSE3, one thread: {runs['ssse3', 1]['cycles']:,} cycles, target under 17,400,000")
    gain = runs["ssse3", 1]["time_us"] / runs["clmul", 1]["time_us"]
    print(f"carry-less to SSSE3: {gain:.2f} times, target 3")
    for path in ("ssse3", "clmul"):
        print(f"{path}, two threads to one: {runs[path, 2]['speedup']:.2f} times, target 1.6")


def main():
    every = loop, protocols, defences, leakage, board, sizes, faults, baseline, scaling, ecc163
    every += search, whole_soc, yardsticks, demo
    benchmarks = {each.__name__: each for each in every}
    with TemporaryDirectory() as temporary:
        for name in sys.argv[1:] or benchmarks:
            (folder := Path(temporary) / name).mkdir()
            os.environ["LITEPAIR_CACHE"] = str(folder / "cache")
            benchmarks[name](folder)


if __name__ == "__main__":
    main()
