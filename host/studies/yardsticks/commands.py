"""The yardsticks' console commands."""

from collections.abc import Sequence

from litepair.host.operations.declaration import (
    MESSAGE,
    Argument,
    Command,
    Intake,
    Kind,
    Operation,
    register_command,
)
from litepair.host.operations.task import Task
from litepair.host.studies.yardsticks.aes import AES_TASKS
from litepair.host.studies.yardsticks.modexp import MODEXP_TASKS
from litepair.host.studies.yardsticks.sha512 import Sha512

_AES_NAMES = {"decrypt": "aes_decrypt", "cbc_encrypt": "aes_cbc", "cbc_decrypt": "aes_cbc_decrypt"}


def _aes_name_for(words: Sequence[str]) -> str:
    return _AES_NAMES.get("".join(words[:1]).lower(), "aes")


def _register(tasks: Sequence[Task], operation: Operation) -> None:
    register_command(
        Command(
            name=tasks[0].command,
            summary=operation.summary,
            operations=[operation],
            tasks=tasks,
            has_own_parser=not operation.piece_words,
        )
    )


_register(
    AES_TASKS,
    Operation(
        summary="encrypt or decrypt; cbc_encrypt and cbc_decrypt take IV",
        arguments=[
            Argument("MODE", Kind.KEYWORD),
            Argument("KEY", is_secret=True),
            Argument("IV", size=16, is_optional=True),
            Argument("BLOCKS", is_secret=True),
        ],
        name_for=_aes_name_for,
    ),
)
_register(
    [Sha512()],
    Operation(
        summary="hash a message on an engine; - is the empty one",
        arguments=[MESSAGE],
        intake=Intake("lp_sha512_intake"),
    ),
)
_register(
    MODEXP_TASKS,
    Operation(
        summary="raise BASE to EXP, modulo an odd MOD",
        arguments=[
            Argument("BASE", Kind.NUMBER),
            Argument("EXP", Kind.NUMBER, is_secret=True),
            Argument("MOD", Kind.NUMBER),
        ],
    ),
)
