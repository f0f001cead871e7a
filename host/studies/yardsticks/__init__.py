"""AES, SHA-512 and RSA: the yardsticks that curves are compared with."""

from litepair.host.algebra.curves import spelling_key
from litepair.host.studies.yardsticks.aes import AES_TASKS
from litepair.host.studies.yardsticks.modexp import MODEXP_TASKS
from litepair.host.studies.yardsticks.sha512 import Sha512
from litepair.host.studies.yardsticks.task import Task

TASKS: tuple[Task, ...] = (*AES_TASKS, Sha512(), *MODEXP_TASKS)
# The console command behind each operation of `bench` and the sweeps.
TASK_COMMANDS = {task.operation: task.command for task in TASKS}


def find_task(operation: str, name: str) -> Task | None:
    """If the name is only another operation's, return that task, whose `operation` shows it."""
    named = [task for task in TASKS if task.name == spelling_key(name)]
    return min(named, key=lambda task: task.operation != operation, default=None)


def task_names(operation: str) -> list[str]:
    return [task.name for task in TASKS if task.operation == operation]
