"""The programs of the cores. None branches on its data, so each takes a constant time."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from litepair.gateware.models.aes import BLOCK_BYTES, SBOX, xtime
from litepair.host.studies.array.aes.streams import (
    BY_COLUMN,
    BY_ROW,
    SPARE_WORDS,
    Code,
    Traffic,
    data,
    dealt,
    move,
    packed,
    relay,
    repeated,
    shifted,
)

ROUNDS = 10
_SBOX = data(packed(SBOX))  # It fills the memory.
# What to add to a doubled byte, by the bit that it carried out.
_REDUCTIONS = data([0, xtime(0x80) | 0x100])
_ROUND_CONSTANTS = list(accumulate(range(ROUNDS - 1), lambda value, _: xtime(value), initial=1))
_LAST_COLUMN = range(BLOCK_BYTES - 4, BLOCK_BYTES)


def _substitute(_: int, destination: str, source: str) -> Code:
    """A shift takes four bits of its distance, so r0 picks the half of the word."""
    return [
        f"shl r0, {source}, 3",
        "shr r1, r0, 4",
        "shr r1, [r1], r0",
        f"and {destination}, r1, 255",
    ]


def _looping(passes: int, body: Callable[[str], Code]) -> Code:
    """The core that opens a loop takes a block from in0, and then from in1 as it comes round."""
    return [*body("in0"), *repeated(passes - 1, body("in1"))]


def sub_column() -> Code:
    """Return the program that does SubBytes on four bytes at a time, from in0 to out0."""
    return [*_substitute(0, "out0", "in0") * 4, *_SBOX]


def sub_bytes(passes: int) -> Code:
    """Return the program that does SubBytes on a block from in0, and on `passes` - 1 from in1."""

    def block(port: str) -> Code:
        return repeated(2, _substitute(0, "out0", port) * 8, "r6")

    return [*_looping(passes, block), *_SBOX]


def shift_rows(outputs: Sequence[str], passes: int = 1) -> Code:
    """Return the program that does ShiftRows, and deals the columns out among `outputs`.

    It takes a block from in0, and then `passes` - 1 from in1.
    """
    departures = shifted(dealt(BY_COLUMN, outputs))
    return _looping(passes, lambda port: relay(dealt(BY_COLUMN, [port]), departures))


def sub_and_shift(outputs: Sequence[str]) -> Code:
    """Return the program that does SubBytes and ShiftRows. The state comes and goes by rows."""
    arrivals, departures = dealt(BY_ROW, ["in0"]), shifted(dealt(BY_ROW, outputs))
    return [*relay(arrivals, departures, on_arrival=_substitute, spare=("r2", "r3", "r4")), *_SBOX]


def _mixing(order: Sequence[int]) -> Code:
    """Byte i of a column becomes 2(a[i] + a[i+1]) + a[i+1] + (a[i+2] + a[i+3])."""
    code = []
    for byte in order:
        code += move(byte, SPARE_WORDS[byte], "in0")
        if byte % 4 == 3:
            a = SPARE_WORDS[byte - 3 : byte + 1]
            code += (f"xor r{i}, {a[i]}, {a[(i + 1) % 4]}" for i in range(4))
            for i in range(4):
                code += f"shr r4, r{i}, 7", f"shl r5, r{i}, 1", "xor r5, r5, [r4]"
                code += f"xor r5, r5, {a[(i + 1) % 4]}", f"xor out0, r5, r{(i + 2) % 4}"
    return code


def mix_columns(order: Sequence[int], *, forwarding: int = 0) -> Code:
    """Mix the columns whose bytes come in `order`, then pass on some bytes from in1."""
    return [*_mixing(order), *["mov out0, in1"] * forwarding, *_REDUCTIONS]


def mix_all_rounds() -> Code:
    """Pass on a new block from in1, mix it in every round but the last, and pass it on again."""
    entering, leaving = (["mov out0, " + port] * BLOCK_BYTES for port in ("in1", "in0"))
    return [*entering, *repeated(4 * (ROUNDS - 1), _mixing(range(4))), *leaving, *_REDUCTIONS]


def merge(words: int) -> Code:
    """Take `words` from each input in turn."""
    return ["mov out0, in0"] * words + ["mov out0, in1"] * words


def add_round_key(
    arrivals: Traffic, keys: Sequence[bytes] | int, onward: Traffic, back: Traffic
) -> Code:
    """Add each key in turn, and send the state `back`, or `onward` after the last.

    `keys` are kept in memory, or are a count of those that come from in1.
    """
    if isinstance(keys, int):

        def add_streamed(_: int, destination: str, source: str) -> Code:
            return [f"xor {destination}, {source}, in1"]

        # A key comes by columns, so it is added at whichever end the state does too.
        by_column = tuple(byte for byte, _ in arrivals) == BY_COLUMN
        again, last = (
            relay(arrivals, each, on_arrival=add_streamed)
            if by_column
            else relay(arrivals, each, on_departure=add_streamed)
            for each in (back or onward, onward)
        )
        return [*repeated(keys - 1, again), *last]

    if len(keys) == 1:
        code = relay(arrivals, onward, on_arrival=lambda n, to, of: [f"xor {to}, {of}, [{n}]"])
        return [*code, *data(keys[0])]

    def add_packed(byte: int, destination: str, source: str) -> Code:
        fetch = ["shr r0, [r1], 8", "add r1, r1, 1"] if byte % 2 else ["and r0, [r1], 255"]
        return [*fetch, f"xor {destination}, {source}, r0"]

    again, last = (relay(arrivals, each, on_arrival=add_packed) for each in (back, onward))
    return ["set r1, 0", *repeated(len(keys) - 1, again), *last, *data(packed(b"".join(keys)))]


def key_sub_word(passes: int, first_to: str, later_to: str = "out0", last_key_to: str = "") -> Code:
    """Pass each key on to some ports, then send SubWord(RotWord(its last column)) to out0.

    With `last_key_to`, one more key is passed on, with nothing after it.
    """

    def one_key(port: str) -> Code:
        outputs = first_to if port == "in0" else later_to
        code = [f"mov {outputs}, {port}"] * _LAST_COLUMN.start
        for row in range(4):
            code += f"mov r{2 + row}, {port}", f"mov {outputs}, r{2 + row}"
        for row in 1, 2, 3, 0:
            code += _substitute(row, "out0", f"r{2 + row}")
        return code

    last = [f"mov {last_key_to}, in1"] * BLOCK_BYTES if last_key_to else []
    return [*_looping(passes, one_key), *last, *_SBOX]


def key_schedule(rounds: range, back: str, onward: str) -> Code:
    """Make the keys of `rounds` from what `key_sub_word` sends. The last one goes `onward`."""

    def one_key(outputs: str, constant: str) -> Code:
        sums = SPARE_WORDS  # Each column, plus those before it.
        code = [f"mov {sums[n]}, in0" for n in range(4)]
        code += (f"xor {sums[n]}, in0, {sums[n - 4]}" for n in range(4, BLOCK_BYTES))
        code += f"xor r0, in0, {constant}", *(f"mov r{row}, in0" for row in (1, 2, 3))
        return code + [f"xor {outputs}, {sums[n]}, r{n % 4}" for n in BY_COLUMN]

    *earlier, last = (_ROUND_CONSTANTS[each - 1] for each in rounds)
    loop = ["set r6, 0", *repeated(len(earlier), [*one_key(back, "[r6]"), "add r6, r6, 1"])]
    return [*(loop if earlier else []), *one_key(onward, str(last)), *data(earlier)]
