"""`litepair groth16`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from litepair.host.api import connect
from litepair.host.cli.options import AsJson, Port, ProfileOption, SimulatedDesign, Timeout
from litepair.host.errors import BuildError, InputError, RefusalError
from litepair.host.inputs import read_json
from litepair.host.link.snarkjs import INSECURE_KEY, groth16_line

# The firmware's verdict on a proof's own points is valid=0, so these can only be about the key.
_BAD_KEY_CODES = ("not_on_curve", "not_in_subgroup", "infinite_key", "forgeable_key")


def groth16(
    key: Annotated[Path, typer.Argument(metavar="verification_key.json")],
    public: Annotated[Path, typer.Argument(metavar="public.json")],
    proof: Annotated[Path, typer.Argument(metavar="proof.json")],
    insecure_key: Annotated[
        bool,
        typer.Option("--insecure-key", help="Check even if anyone can forge proofs for the key."),
    ] = False,
    design: SimulatedDesign = None,
    port: Port = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
) -> None:
    """Check a snarkjs proof, simulated or on a board. Exit 0 if valid, 1 if not, else 2."""
    origins = [str(key), str(public), str(proof)]
    key_data, public_data, proof_data = map(read_json, (key, public, proof))
    line = groth16_line(key_data, public_data, proof_data, origins, insecure_key=insecure_key)
    # Exit status 1 must mean an invalid proof, and never one that was not checked.
    try:
        with connect(design, profile=profile, port=port, timeout_s=timeout) as device:
            fields = device.run(line)
    except RefusalError as error:
        message = error.message.replace(INSECURE_KEY, "--insecure-key")
        raise InputError(f"{key}: {message}" if error.code in _BAD_KEY_CODES else message) from None
    except BuildError as error:
        raise InputError(str(error)) from None
    words = (f"{name}={value}" for name, value in fields.items())
    print(json.dumps({"ok": True, **fields}) if as_json else " ".join(["ok", *words]))
    raise typer.Exit(0 if fields["valid"] else 1)
