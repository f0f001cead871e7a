"""Small graphs for the processor array, and AES by another library."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from litepair.host.studies.array.graph import build_graph
from litepair.host.studies.array.placement.mapper import map_graph
from litepair.host.studies.array.simulator import simulate

COPY = "mov out0, in0"
# Liu and Baas, Table 2: cycles per byte, and cores with online and offline key expansion.
TABLE_2 = {
    "small": (167.375, {"online": 8, "offline": 6}),
    "one-task-one-processor": (223.875, {"online": 9, "offline": 7}),
    "parallel-mixcolumns": (136.25, {"online": 15, "offline": 12}),
    "parallel-subbytes-mixcolumns": (84.375, {"online": 18, "offline": 15}),
    "loop-unrolled-three-times": (68.625, {"online": 23, "offline": 15}),
    "loop-unrolled-nine-times": (16.625, {"online": 50, "offline": 30}),
    "no-merge-parallelism": (9.5, {"online": 59, "offline": 39}),
    "full-parallelism": (4.375, {"online": 137, "offline": 107}),
}


def aes(key, blocks):
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks)


def chain(*programs):
    """Cores c0, c1 and so on, from stream x to stream y."""
    cores = {f"c{number}": text for number, text in enumerate(programs)}
    sources, sinks = ["x", *(f"{x}.out0" for x in cores)], [*(f"{x}.in0" for x in cores), "y"]
    return build_graph(cores, map("{} -> {}".format, sources, sinks))


def simulated(graph, inputs, **options):
    return simulate(map_graph(graph), inputs, **options)
