"""`litepair groth16`, `litepair drand` and `litepair verify`, which check other programs' files."""

import json
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn

import typer

from litepair.host.algebra.curve import Curve
from litepair.host.api import Fields, connect
from litepair.host.cli.options import AsJson, Port, ProfileOption, SimulatedDesign, Timeout
from litepair.host.curve_file import load_curve, locate_curve
from litepair.host.design import load_design
from litepair.host.errors import BuildError, InputError, RefusalError
from litepair.host.flow.progress import note
from litepair.host.inputs import read_json
from litepair.host.link.drand import drand_line
from litepair.host.link.groth16 import INSECURE_KEY, groth16_line

_MAX_PROVER_FILE_BYTES = 8 << 20
# The verdict on a proof's or a signature's own points is valid=0, so these are about the key.
_BAD_KEY_CODES = (
    *("not_on_curve", "not_in_subgroup", "out_of_range", "small_order"),
    *("bad_encoding", "infinite_key", "forgeable_key"),
)


class _Link(NamedTuple):
    design: str | None
    profile: str | None
    port: str | None
    timeout_s: float | None

    def check(self, line: str, key: Path) -> Fields:
        """Exit status 1 must mean "invalid", and never "not checked"."""
        try:
            with connect(
                self.design, profile=self.profile, port=self.port, timeout_s=self.timeout_s
            ) as device:
                return device.run(line)
        except RefusalError as error:
            raise InputError(_explained(error, line, key)) from None
        except BuildError as error:
            raise InputError(str(error)) from None


def _explained(error: RefusalError, line: str, key: Path) -> str:
    if error.code == "unknown_curve":
        curve = line.split()[1 if line.startswith("groth16") else 2]
        return f"{key}: the design lacks its curve, {curve}; list that in a design file's curves"
    message = error.message.replace(INSECURE_KEY, "--insecure-key")
    return f"{key}: {message}" if error.code in _BAD_KEY_CODES else message


def _conclude(fields: Fields, *, as_json: bool) -> NoReturn:
    words = (f"{name}={value}" for name, value in fields.items())
    print(json.dumps({"ok": True, **fields}) if as_json else " ".join(["ok", *words]))
    raise typer.Exit(0 if fields["valid"] else 1)


def groth16(
    files: Annotated[list[Path], typer.Argument(metavar="KEY [PUBLIC] PROOF")],
    insecure_key: Annotated[
        bool,
        typer.Option("--insecure-key", help="Check even if anyone can forge proofs for the key."),
    ] = False,
    curve: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The curve's file, if a board has a curve of your own."),
    ] = None,
    design: SimulatedDesign = None,
    port: Port = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
) -> None:
    """Check a snarkjs, rapidsnark, gnark or ZoKrates proof. Exit 0 if valid, 1 if not, else 2."""
    if len(files) not in (2, 3):
        raise InputError("give the key, the public inputs unless the proof has them, and the proof")
    key, *public, proof = (read_json(path, limit=_MAX_PROVER_FILE_BYTES) for path in files)
    origins = (
        str(files[0]),
        str(files[1] if public else f"{files[1]}, with no PUBLIC"),
        str(files[-1]),
    )
    # rapidsnark writes null for no inputs. Only without that file may the proof's own stand in.
    inputs = [] if public == [None] else next(iter(public), None)
    curves: list[Curve] = [load_curve(locate_curve(curve))] if curve else []
    curves += load_design(design).curves if design else ()
    line = groth16_line(key, inputs, proof, origins, curves=curves, insecure_key=insecure_key)
    _conclude(_Link(design, profile, port, timeout).check(line, files[0]), as_json=as_json)


def drand(
    info: Annotated[Path, typer.Argument(metavar="INFO", help="What the API's /info gives.")],
    beacon: Annotated[Path, typer.Argument(metavar="BEACON", help="What it gives for a round.")],
    design: SimulatedDesign = None,
    port: Port = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
) -> None:
    """Check a drand beacon, from two JSON files. Exit 0 if valid, 1 if not, else 2."""
    line, claimed = drand_line(read_json(info), read_json(beacon), (info, beacon))
    fields = _Link(design, profile, port, timeout).check(line, info)
    if fields["valid"] and claimed.randomness not in (None, fields["randomness"]):
        note(f"{beacon}: the signature is right, but randomness is not its hash")
        fields = {key: value for key, value in fields.items() if key != "randomness"} | {"valid": 0}
    _conclude(fields, as_json=as_json)


def verify(
    message: Annotated[Path, typer.Argument(metavar="MESSAGE", help="The file that was signed.")],
    key: Annotated[Path, typer.Option(metavar="PUBLIC", help="The public key, in PEM or DER.")],
    signature: Annotated[
        Path, typer.Option(metavar="FILE", help="ECDSA's in DER, or Ed25519's 64 bytes.")
    ],
    hash_name: Annotated[
        str | None, typer.Option("--hash", metavar="NAME", help="ECDSA's hash. [default: sha256]")
    ] = None,
    design: SimulatedDesign = None,
    port: Port = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
) -> None:
    """Check OpenSSL's ECDSA or Ed25519 signature of a file. Exit 0 if valid, 1 if not, else 2."""
    from litepair.host.link.openssl import verification_line  # No other command needs OpenSSL.

    line = verification_line(key, signature, message, hash_name)
    fields = _Link(design, profile, port, timeout).check(line, key)
    if not fields["valid"] and line.startswith("ecdsa") and not hash_name:
        note("The message was hashed with sha256. If the signer used another hash, give --hash.")
    _conclude(fields, as_json=as_json)
