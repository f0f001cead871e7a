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


def _affine(point):
    x, y, z = point
    return [x, y] if z in ("1", ["1", "0"]) else [x, x]


def as_zokrates(key, public, proof):
    """Return its key, and its proof with the inputs."""
    heading = {"scheme": "g16", "curve": key["curve"].replace("12381", "12_381")}
    points = {name.split("_")[1]: _affine(x) for name, x in key.items() if name.startswith("vk_")}
    parts = {name: _affine(proof[f"pi_{name}"]) for name in "abc"}
    return (
        heading | points | {"gamma_abc": list(map(_affine, key["IC"]))},
        heading | {"proof": parts, "inputs": [f"{int(x):#066x}" for x in public]},
    )


def as_gnark(key, proof):
    def named(point):
        parts = (x if isinstance(x, str) else {"A0": x[0], "A1": x[1]} for x in _affine(point))
        return dict(zip("XY", parts, strict=True))

    in_g1 = {"Alpha": named(key["vk_alpha_1"]), "K": list(map(named, key["IC"]))}
    in_g2 = {name.title(): named(key[f"vk_{name}_2"]) for name in ("beta", "delta", "gamma")}
    points = {"Ar": proof["pi_a"], "Krs": proof["pi_c"], "Bs": proof["pi_b"]}
    return {"G1": in_g1, "G2": in_g2}, {x: named(y) for x, y in points.items()} | {
        "Commitments": []
    }
