from functools import partial

import pytest

from support import laboratory as laboratories


@pytest.fixture(scope="module")
def laboratory(firmware):
    return partial(laboratories.laboratory, firmware=firmware)


@pytest.fixture(scope="module")
def lab(laboratory):
    with laboratory() as lab:
        yield lab
