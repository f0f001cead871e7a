"""The protocols' targets, for the tests and the benchmark."""

from litepair.host.flow.samples import transcript_of

# The cycles that the CPU may add to the engine's. Its share would grow with a quicker engine.
MAX_CPU_CYCLES = {"bls_verify": 220_000, "groth16": 140_000, "ecdsa_verify": 27_000}
# Of four pairings to one, in `cycles` and in `total_cycles`.
MAX_RATIOS = 2.6, 2.5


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
