"""The DRBG of an exported driver, which has no entropy source, against SP 800-90A on `hmac`."""

import ctypes
import hmac
import subprocess

import pytest

from litepair.host.design import load_design
from litepair.host.export.driver import driver_files

OK, BAD_LENGTH = 0, 2
NO_SAMPLES = bytes(128)
SOURCES = ("random", "entropy", "nonce", "sha2", "scalars", "modular", "words")
STAND_IN = "#include <string.h>\nvoid lp_wipe_bytes(void *at, size_t n) { memset(at, 0, n); }"


class HmacDrbg:
    def __init__(self, material):
        self.key, self.value = bytes(32), bytes([1] * 32)
        self.update(material)

    def update(self, data):
        for separator in (b"\0", b"\1")[: 1 + bool(data)]:
            self.key = hmac.digest(self.key, self.value + separator + data, "sha256")
            self.value = hmac.digest(self.key, self.value, "sha256")

    def generate(self, length):
        output = b""
        while len(output) < length:
            self.value = hmac.digest(self.key, self.value, "sha256")
            output += self.value
        self.update(b"")
        return output[:length]


class Bytes(ctypes.Structure):
    _fields_ = ("data", ctypes.c_char_p), ("length", ctypes.c_size_t)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    for name, text in driver_files(load_design("binary163"), [0]).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "wipe.c").write_text(STAND_IN)
    sources = ["wipe.c", *(f"driver/{name}.c" for name in SOURCES)]
    command = ["gcc", "-shared", "-fPIC", "-I.", "-Idriver", *sources, "-o", "random.so"]
    subprocess.run(command, cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "random.so"))


def test_it_gives_nothing_without_a_seed_and_then_follows_the_standard(library):
    device, output = ctypes.create_string_buffer(1 << 16), ctypes.create_string_buffer(70)
    assert library.lp_random(device, output, ctypes.c_size_t(70)) != OK
    model = HmacDrbg(NO_SAMPLES)
    model.generate(32)  # The masks' key.
    for seed in (b"first", bytes(range(256))):
        assert library.lp_add_seed(device, Bytes(seed, len(seed))) == OK
        model.update(NO_SAMPLES + seed)
        model.generate(32)
        for length in (70, 1):
            assert library.lp_random(device, output, ctypes.c_size_t(length)) == OK
            assert output.raw[:length] == model.generate(length)
    assert library.lp_add_seed(device, Bytes(bytes(257), 257)) == BAD_LENGTH
