"""The sensor that the simulated board has, and the made-up current that flows through it."""

from typing import Annotated, Literal

from litepair.host.errors import InputError
from litepair.host.inputs import Table, between, validate

_Milliamperes = Annotated[float, between(-100_000, 100_000)]


class SensorModel(Table):
    """The settings of `--sensor-model`: a simulated sensor, and the current that it is to see."""

    kind: Literal["xadc", "ina219", "ina226", "none"] = "xadc"
    rail: Literal["core", "board"] = "core"
    address: Annotated[int, between(0x40, 0x4F)] = 0x40
    volts: Annotated[float, between(0, 26)] = 0.95
    shunt_mohm: Annotated[float, between(0, 100_000)] = 10
    idle_ma: _Milliamperes = 100
    busy_ma: _Milliamperes = 200  # In the cycles in which an engine runs microcode.
    noise_ma: _Milliamperes = 0  # The standard deviation of each conversion.

    @property
    def arguments(self) -> list[str]:
        """The settings as KEY=VALUE words, for the simulator's command line."""
        return [f"{key}={value}" for key, value in self.model_dump().items()]


def parse_sensor_model(text: str) -> SensorModel:
    """Read `KIND [KEY=VALUE...]`. The defaults are those that the firmware assumes."""
    kind, *words = text.lower().split() or [""]
    settings: dict[str, object] = {"kind": kind}
    for key, _, value in (word.partition("=") for word in words):
        try:
            settings[key] = _value(key, value)
        except ValueError:
            raise InputError(f"--sensor-model: {key} must be given as {key}=NUMBER") from None
    defaults: dict[str, object] = {}
    if kind.startswith("ina"):
        defaults = {"rail": "board", "volts": 5, "shunt_mohm": 100}
    elif settings.get("rail") == "board":
        defaults = {"volts": 5, "shunt_mohm": 5}
    return validate(SensorModel, defaults | settings, "--sensor-model")


def _value(key: str, text: str) -> str | float:
    return text if key == "rail" else int(text, 16) if key == "address" else float(text)
