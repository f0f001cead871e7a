"""The verification of Groth16 proofs."""

from litepair.host.operations.declaration import (
    CURVE,
    Argument,
    Command,
    Kind,
    Operation,
    register_command,
)
from litepair.host.operations.recorder import G1, G2, Exchange, Recorder


def _verify(r: Recorder) -> Exchange:
    """One public input. Whoever knows the key's logarithms can make a proof without a circuit."""
    alpha, beta, gamma, delta, ic0, ic1, x, a, b = (r.random_scalar() for _ in range(9))
    c = (a * b - alpha * beta - (ic0 + x * ic1) * gamma) * pow(delta, -1, r.curve.order)
    key = [r.public(alpha), *(r.public(k, G2) for k in (beta, gamma, delta))]
    ic, proof = [r.public(ic0), r.public(ic1)], [r.public(a), r.public(b, G2), r.public(c)]
    r.begin()
    r.run("g1sum", "check", ic[0])
    weighed = r.add_multiples(r.run("g1sum", "add", r.infinity(G1) + ic[0]), [(x, ic[1])])
    minus_a = r.run("g1sum", "negate", proof[0])
    r.check_for_pairing(*key, *proof)
    r.cancel([(minus_a, proof[1]), (key[0], key[1]), (weighed, key[2]), (proof[2], key[3])])
    key_bytes, proof_bytes = (b"".join(map(r.to_bytes, each)) for each in (key + ic, proof))
    return Exchange([r.curve.name, key_bytes, proof_bytes, x.to_bytes(32)])


_VERIFY = Operation(
    summary="check a proof",
    arguments=[
        CURVE,
        Argument("KEY"),
        Argument("PROOF"),
        Argument("INPUTS"),
        Argument("insecure-key", Kind.KEYWORD, is_optional=True),
    ],
    is_check=True,
    sample=_verify,
)
register_command(
    Command(
        name="groth16",
        summary="check a Groth16 proof",
        operations=[_VERIFY],
        programs=["g1sum", "pairing"],
    )
)
