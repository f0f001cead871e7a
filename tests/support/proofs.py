"""Groth16 proofs in snarkjs's form, with py_ecc's points. Known logarithms need no circuit."""

from random import Random
from types import SimpleNamespace

from py_ecc import optimized_bls12_381, optimized_bn128

MODULES = {"bn128": optimized_bn128, "bls12381": optimized_bls12_381}


def point(curve, group, k):
    module = MODULES[curve]
    zero, one = ("0", "1") if group == 1 else (["0", "0"], ["1", "0"])
    if k % module.curve_order == 0:
        return [zero, one, zero]
    product = module.multiply(module.G1 if group == 1 else module.G2, k % module.curve_order)
    parts = module.normalize(product)
    return [*(str(x.n) if group == 1 else list(map(str, x.coeffs)) for x in parts), one]


def make_proof(curve, inputs, **logarithms):
    """`logarithms` may fix those of alpha, beta, gamma, delta, a, b and ic, which is a list."""
    order, rng = MODULES[curve].curve_order, Random(len(inputs))
    drawn = {name: rng.getrandbits(32) for name in ("alpha", "beta", "gamma", "delta", "a", "b")}
    drawn["ic"] = [rng.getrandbits(32) for _ in range(len(inputs) + 1)]
    k = SimpleNamespace(**drawn | logarithms)
    weighed = sum(x * ic for x, ic in zip([1, *inputs], k.ic, strict=True))
    c = (k.a * k.b - k.alpha * k.beta - weighed * k.gamma) * pow(k.delta, -1, order)
    heading = {"protocol": "groth16", "curve": curve}
    key = {
        "nPublic": len(inputs),
        "vk_alpha_1": point(curve, 1, k.alpha),
        **{f"vk_{name}_2": point(curve, 2, vars(k)[name]) for name in ("beta", "gamma", "delta")},
        "IC": [point(curve, 1, ic) for ic in k.ic],
    }
    proof = {"pi_a": point(curve, 1, k.a), "pi_b": point(curve, 2, k.b), "pi_c": point(curve, 1, c)}
    return heading | key, list(map(str, inputs)), heading | proof
