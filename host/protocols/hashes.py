"""The hashes that run on the CPU alone."""

from litepair.host.operations.declaration import (
    Argument,
    Command,
    Kind,
    Operation,
    register_command,
)

for _name, _summary, _arguments in (
    ("sha256", "hash a message; - is the empty one", [Argument("MSG")]),
    (
        "expand_xmd",
        "RFC 9380's expand_message_xmd with SHA-256",
        [Argument("MSG"), Argument("DST"), Argument("LENGTH", Kind.DECIMAL)],
    ),
):
    _operation = Operation(summary=_summary, arguments=_arguments)
    register_command(
        Command(name=_name, summary=_summary, operations=[_operation], has_own_parser=True)
    )
