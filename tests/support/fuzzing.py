"""Runs the console's fuzzer from a corpus and a dictionary that are made on the spot."""

import re
import subprocess
from collections import Counter
from pathlib import Path

from litepair.host.algebra.curves import CURVES
from litepair.host.link.pieces import MAX_LINE_BYTES, in_pieces
from litepair.host.operations.catalogue import PROTOCOLS
from support.lines import transcripts, valid_lines
from support.native import CLANG, LIBRARY, environment

_STEERING_BYTES = 3  # As in fuzz_input.h. Zeros let nothing go wrong.
_PUNCTUATION = [
    " ",
    "\t",
    "\r\n",
    "\b",
    "\x7f",
    "\x1a",
    " - ",
    ",",
    ":",
    ".",
    "0x",
    " dst=",
    " dst=00",
]
_NUMBERS = [" 0", " 1000", " 8160", str(2**64), "00" * 32, "ff" * 32, " c0" + "00" * 95]
_CLASSIC = [
    *(
        f"aes encrypt {'2b' * 24} {'6b' * 48}",
        f"aes cbc_decrypt {'2b' * 32} {'0f' * 16} {'6b' * 16}",
    ),
    *(f"sha512 {'61' * 700}", "modexp 2 10001 c5", f"modexp 2 {'d1' * 70} {'ab' * 60}"),
    *("bench aes aes128 2", "bench modexp rsa2048", "bench sha512 p256"),
]


_SEED = "5e" * 16
_KEYS = [
    f"key generate a p256 {_SEED}\necmul p256 @a\necdsa sign p256 @a {_SEED}{_SEED}\nkey list",
    f"key generate b bls {_SEED}\nbls sign @b 00\nkey import b p256 1\nibe pubkey @b\nkey erase b",
    f"key import c ed25519 {_SEED}{_SEED}\nbegin ed25519 sign @c\nkey import d schnorr 2a",
    f"key import e x25519 {_SEED}{_SEED}\nx25519 @e {_SEED}{_SEED}\nx25519 @f 00",
    "\n".join(f"key import {name} b163 2" for name in "abcdefghi"),
    *("key import a pair 1", "key import a none 1", "key import ! p256 1", "key", "key list 1"),
    *("key import a aes 1", "key import a x25519 00", f"seed {_SEED}", "seed 00", "entropy 5"),
]


def _seeds():
    lines = valid_lines()
    yield from lines
    for each in (in_pieces(line, 320) for line in (*lines, f"sha512 {'61' * 700}")):
        yield from ["\n".join(each), "\n".join(each[::2])] if len(each) > 1 else ()
    yield from ("begin ecdh p256 1", "begin pair bn254", f"begin bls sign 1 dst={'ab' * 2000}")
    yield from ("begin sha256\npiece 1 PK=00", "begin sha256\npiece\nend", "ecmul p256 00:2a:")
    yield from (
        f"ecdh p256 1 {'1' * 64}",
        "ecdsa verify p256 1 2 03 3006020101020101",
        "pair etat3_97 1 2 3",
    )
    yield from (f"ecdsa verify p256 1 2 03 {x}" for x in ("3081060201010201", "3006020101020201"))
    yield from ("ecmul bn254 1 1,2", "ecmul p256 1 2", "ecmul p256 0")
    yield "sensor xadc\r\n\r\npower 1 pair bn254\n"
    for name in ("etat3_97", "etat2_239"):
        yield from (f"pair {name} 1 2 3 4", f"bench pair {name} 2", f"ecmul {name} 2")
    yield from _CLASSIC
    yield from _KEYS
    yield from (f"{transcripts()['groth16 bn254'][1].line} {x}" for x in ("insecure-key", "other"))
    yield from ("call mine.both b163 2 3", "call mine.both k163 2", "bench mine.both b163 2")
    # The fuzzer would take long to grow a line to the limit.
    yield "ecmul b163 1".rjust(MAX_LINE_BYTES)
    yield "ping ".ljust(MAX_LINE_BYTES + 1, "a") + "\ninfo"


def _dictionary():
    names = {word for line in valid_lines() for word in line.split() if len(word) < 32}
    names |= {name for curve in CURVES.values() for name in (curve.name, *curve.aliases)}
    words = [*(f"{name} " for name in sorted({*names, *PROTOCOLS})), *_PUNCTUATION, *_NUMBERS]
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()[:64]) for word in words)
    return "".join(f'"{word}"\n' for word in escaped)


def fuzz(program, runs):
    """Return the finished process. An input that broke something is saved beside the program."""
    folder = program.parent
    (folder / "corpus").mkdir()
    for index, text in enumerate(_seeds()):
        (folder / f"corpus/{index:03}").write_bytes(bytes(_STEERING_BYTES) + text.encode())
    (folder / "words.dict").write_text(_dictionary())
    options = [f"-runs={runs}", f"-max_len={MAX_LINE_BYTES + 256}", "-seed=1", "-reload=0"]
    return subprocess.run(
        [program, *options, "-dict=words.dict", "corpus"],
        cwd=folder,
        env=environment(),
        capture_output=True,
        text=True,
        errors="replace",
    )


def _llvm(tool, *arguments, cwd):
    """Use the tool of clang's own release, since the profile's format changes."""
    query = [CLANG.path(), f"-print-prog-name={tool}"]
    path = subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()
    return subprocess.run([path, *arguments], cwd=cwd, capture_output=True, check=True).stdout


def console_coverage(program, is_counted):
    """Return what `fuzz` made of firmware/lib/console: the runs of each function and each line."""
    _llvm("llvm-profdata", "merge", "default.profraw", "-o", "profile", cwd=program.parent)
    options = ["-format=lcov", "-instr-profile=profile", program, LIBRARY / "console"]
    report = _llvm("llvm-cov", "export", *options, cwd=program.parent).decode()
    functions, lines = Counter(), {}
    for kind, value in re.findall(r"^(SF|FNDA|DA):(.*)", report, re.MULTILINE):
        first, _, second = value.partition(",")
        if kind == "SF":
            file = Path(value).name
        elif not is_counted(file):
            continue
        elif kind == "FNDA":
            # A header's inline function has a copy in each file that includes it.
            functions[file, second.rpartition(":")[2]] += int(first)
        else:
            lines[file, int(first)] = int(second)
    return functions, lines


def runs_done(result):
    return int(re.search(r"^Done (\d+) runs", result.stderr, re.MULTILINE)[1])
