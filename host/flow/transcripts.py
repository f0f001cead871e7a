"""Plays a protocol on the integer model, through the cache."""

from pathlib import Path

from pydantic import TypeAdapter

from litepair.host.algebra.curve import Curve
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.sources import microcode_digest, package_digest
from litepair.host.protocols.samples import PROTOCOLS, Transcript

_FILE = TypeAdapter(Transcript)


def transcript_of(operation: str, curve: Curve, seed: int = 0) -> Transcript:
    def write(folder: Path) -> None:
        transcript = PROTOCOLS[operation].transcript(curve, seed)
        (folder / "transcript.json").write_bytes(_FILE.dump_json(transcript))

    key = digest(operation, curve, seed, microcode_digest(), package_digest("host.protocols"))
    return _FILE.validate_json((cached("transcript", key, write) / "transcript.json").read_bytes())
