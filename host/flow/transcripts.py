"""Plays a protocol on the integer model, through the cache."""

from pathlib import Path

from pydantic import TypeAdapter

from litepair.host.algebra.curve import Curve
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.derived import derived
from litepair.host.operations.catalogue import find_protocol
from litepair.host.operations.recorder import Transcript

_FILE = TypeAdapter(Transcript)


@surviving_deletion
def transcript_of(operation: str, curve: Curve, seed: int = 0) -> Transcript:
    def write(folder: Path) -> None:
        protocol = find_protocol(operation, curve)
        assert protocol
        transcript = protocol.transcript(curve, seed)
        (folder / "transcript.json").write_bytes(_FILE.dump_json(transcript))

    folder = derived("transcript", (operation, curve, seed), write)
    return _FILE.validate_json((folder / "transcript.json").read_bytes())
