from functools import cache

import pytest

from support.commands import litepair


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Export a design with a bus, once, and return the folder."""

    @cache
    def export(design, bus):
        folder = tmp_path_factory.mktemp(bus)
        result = litepair(
            "export", "--design", design, "--bus", bus, "--no-synthesis", "--out", folder
        )
        assert result.returncode == 0, result.stderr
        return folder

    return export
