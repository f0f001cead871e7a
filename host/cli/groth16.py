"""`litepair groth16`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from litepair.host.api import connect
from litepair.host.cli.options import AsJson, Port, ProfileOption, SimulatedDesign, Timeout
from litepair.host.errors import BuildError, InputError, RefusalError
from litepair.host.flow.progress import note
from litepair.host.inputs import read_json
from litepair.host.link.snarkjs import groth16_line

# The firmware's verdict on a proof's own points is valid=0, so these can only be about the key.
_BAD_KEY_CODES = ("not_on_curve", "not_in_subgroup", "infinite_key")


def groth16(
    key: Annotated[Path, typer.Argument(metavar="verification_key.json")],
    public: Annotated[Path, typer.Argument(metavar="public.json")],
    proof: Annotated[Path, typer.Argument(metavar="proof.json")],
    design: SimulatedDesign = None,
    port: Port = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
) -> None:
    """Check a snarkjs proof, simulated or on a board. Exit 0 if valid, 1 if not, else 2."""
    origins = [str(key), str(public), str(proof)]
    key_data = read_json(key)
    line = groth16_line(key_data, read_json(public), read_json(proof), origins)
    if isinstance(key_data, dict) and key_data["vk_gamma_2"] == key_data["vk_delta_2"]:
        note(
            f"{key}: gamma equals delta, so anyone can forge proofs; the setup needs a contribution"
        )
    if line is None:
        note(f"{proof}: a point is not affine, or a coordinate is out of range")
        fields = {"valid": 0}
    else:
        # Exit status 1 must mean an invalid proof, and never one that was not checked.
        try:
            with connect(design, profile=profile, port=port, timeout_s=timeout) as device:
                fields = device.run(line)
        except RefusalError as error:
            subject = f"{key}: " * (error.code in _BAD_KEY_CODES)
            raise InputError(f"{subject}{error.message}") from None
        except BuildError as error:
            raise InputError(str(error)) from None
    words = (f"{name}={value}" for name, value in fields.items())
    print(json.dumps({"ok": True, **fields}) if as_json else " ".join(["ok", *words]))
    raise typer.Exit(0 if fields["valid"] else 1)
