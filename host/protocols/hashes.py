"""The hashes that run on the CPU alone."""

from litepair.host.operations.declaration import (
    MESSAGE,
    Argument,
    Command,
    Intake,
    Kind,
    Operation,
    register_command,
)

_OPERATIONS = {
    "sha256": Operation(
        summary="hash a message; - is the empty one",
        arguments=[MESSAGE],
        intake=Intake("lp_sha256_intake"),
    ),
    "expand_xmd": Operation(
        summary="RFC 9380's expand_message_xmd with SHA-256",
        arguments=[MESSAGE, Argument("DST"), Argument("LENGTH", Kind.DECIMAL, 255 * 32)],
    ),
}
for _name, _operation in _OPERATIONS.items():
    register_command(Command(name=_name, summary=_operation.summary, operations=[_operation]))
