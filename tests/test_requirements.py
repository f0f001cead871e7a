"""pyproject.toml gives lower bounds, and constraints.txt the exact versions."""

import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def requirements():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    every = (Requirement(text) for group in groups for text in group)
    return {canonicalize_name(each.name): each for each in every if each.name != "litepair"}


@pytest.fixture(scope="module")
def pins():
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    pairs = (line.split("==") for line in lines if not line.startswith("#"))
    return {canonicalize_name(name): version for name, version in pairs}


def test_every_requirement_is_a_lower_bound_with_a_pin_within_it(requirements, pins):
    for name, requirement in requirements.items():
        assert [bound.operator for bound in requirement.specifier] == [">="], name
        assert pins[name] in requirement.specifier, name


def test_what_the_pinned_packages_need_is_pinned_too(pins):
    installed = {canonicalize_name(each.name): each for each in metadata.distributions()}
    as_pinned = [x for name, x in installed.items() if x.version == pins.get(name)]
    needs = [Requirement(text) for package in as_pinned for text in package.requires or ()]
    needs = [need for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    assert needs
    for need in needs:
        assert pins[canonicalize_name(need.name)] in need.specifier, need


def test_pip_keeps_a_litex_that_was_installed_from_its_repositories(requirements):
    """Migen's repository still says 0.9.2, though it is years newer than that release."""
    own = dict.fromkeys(["litex", "litedram", "litespi", "litex-boards"], "2026.4")
    for name, version in (own | {"migen": "0.9.2"}).items():
        assert version in requirements[name].specifier, name
