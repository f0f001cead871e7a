"""The protocols' targets, for the tests and the benchmark."""

from litepair.host.flow.samples import transcript_of

MAX_CPU_SHARE = 0.25
MAX_RATIO = 2.5


def cpu_share(cost):
    return 1 - cost.cycles / cost.total_cycles


def four_pairs_and_one(device, curve):
    """Return the costs of two pairing checks. Each starts with another program in the engine."""
    _, precompile, digits = transcript_of("eth_pairing", curve).line.split()
    data, costs = bytes.fromhex(digits), []
    for length in (len(data), len(data) // 4):
        device.ecmul("secp256k1", 1)
        device.eth(precompile, data[:length])
        costs.append(device.cost)
    return costs
