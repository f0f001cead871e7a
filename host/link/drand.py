"""Turns the two JSON files of drand's HTTP API into a `drand` line."""

import re
from typing import Annotated

from pydantic import AfterValidator, AliasChoices, BaseModel, Field

from litepair.host.errors import InputError
from litepair.host.inputs import validate
from litepair.host.operations.catalogue import COMMANDS

_SCHEMES = [operation.word for operation in COMMANDS["drand"].operations]
_CHAINED = "pedersen-bls-chained"


def _hex(text: str) -> str:
    if not re.fullmatch(r"([0-9a-f]{2})*", digits := text.strip().lower().removeprefix("0x")):
        raise ValueError("must be a hex string")
    return digits


def _scheme(name: str) -> str:
    if name.lower() not in _SCHEMES:
        raise ValueError(f"must be one of {', '.join(_SCHEMES)}")
    return name.lower()


_Hex = Annotated[str, AfterValidator(_hex)]


class Chain(BaseModel):
    """What /info gives. Version 2 renamed the scheme's key, and early networks had none."""

    public_key: _Hex
    scheme: Annotated[str, AfterValidator(_scheme)] = Field(
        default=_CHAINED, validation_alias=AliasChoices("schemeID", "scheme")
    )


class Beacon(BaseModel):
    """One round. Version 2 leaves out the randomness."""

    round: Annotated[int, Field(ge=0, lt=1 << 64)]
    signature: _Hex
    previous_signature: _Hex | None = None
    randomness: _Hex | None = None


def drand_line(info: object, beacon: object, origins: tuple[object, object]) -> tuple[str, Beacon]:
    """Return the line that checks the signature, and the beacon. `origins` name the files."""
    if isinstance(info, dict) and "round" in info:
        raise InputError(f"{origins[0]}: is a beacon; the order is info.json, beacon.json")
    for data, origin in zip((info, beacon), origins, strict=True):
        if not isinstance(data, dict):
            raise InputError(f"{origin}: must be a JSON object, as drand's HTTP API gives")
    chain, signed = validate(Chain, info, origins[0]), validate(Beacon, beacon, origins[1])
    words = [chain.scheme, chain.public_key, str(signed.round), signed.signature]
    if chain.scheme == _CHAINED:
        if signed.previous_signature is None:
            raise InputError(f"{origins[1]}: previous_signature is missing; {_CHAINED} signs it")
        words.append(signed.previous_signature)
    return " ".join(["drand", *(word or "-" for word in words)]), signed
