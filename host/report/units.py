"""Ordinary words for the parts of a design, which results and design files know by short keys."""

from string import digits

_WORDS = {
    "aes_iterative": "iterative AES",
    "aes_pipelined": "pipelined AES",
    "binary_alu": "adder and squarer",
    "binary_root": "square root",
    "block_xor": "XOR",
    "carry_save": "carry-save multiplier",
    "cpu": "CPU",
    "cuber": "cubing unit",
    "digit_serial": "digit-serial multiplier",
    "divider": "binary-field divider",
    "full": "multiplier with adder",
    "holding": "compact adder",
    "karatsuba": "Karatsuba multiplier",
    "ladder": "ladder multiplier",
    "miller_stage": "Miller-loop unit",
    "montgomery": "Montgomery multiplier",
    "pipelined": "pipelined adder",
    "prime_divider": "prime-field divider",
    "sha512_iterative": "iterative SHA-512",
    "sha512_unrolled": "unrolled SHA-512",
    "sum_of_products": "sum-of-products multiplier",
    "three_input": "three-input adder",
    "trit_serial": "trit-serial multiplier",
    "two_input": "two-input adder",
}


def kind_in_words(kind: str) -> str:
    """Name a kind of unit. A user's own keeps the name that they gave it."""
    return _WORDS.get(kind, kind)


def kind_of(part: str) -> str:
    """Return a part's key without its place in the engine, which differs from design to design."""
    return part.rstrip(digits) or part


def part_in_words(part: str) -> str:
    """Name one part of a core, such as "compact adder (unit 1)" for `holding1`."""
    kind = kind_of(part)
    place = part.removeprefix(kind)
    return f"{kind_in_words(kind)} (unit {place})" if place else kind_in_words(kind)
