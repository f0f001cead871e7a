"""Reads TOML and JSON files into validated models, with errors that name the key and its value."""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, get_args, get_origin, overload

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from litepair.host import presets
from litepair.host.errors import InputError
from litepair.host.reads import note_reads

PRESETS = Path(presets.__file__).parent
MAX_FILE_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_ITEMS = 50_000  # In one list or table.
MAX_INTEGER_BITS = 4096
MAX_NUMBER_BITS = 1024  # Of a `LongInteger`.
MAX_VALUES = 6_000_000
MAX_PROBLEMS = 10
_SHOWN_CHARACTERS = 200
_SHOWN_AROUND_A_FAULT = 30
_TOO_DEEP = f"nested more deeply than the limit of {MAX_DEPTH} levels"
# tomllib's time and memory grow with the square of the parts of a dotted key.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")


@overload
def respell(value: str, names: Collection[str]) -> str: ...
@overload
def respell(value: object, names: Collection[str]) -> Any: ...
def respell(value: object, names: Collection[str]) -> Any:
    """Return the one of `names` that a value stands for, in either case and with - for _.

    A list is respelt item by item. Anything else is returned as it is, for its own check to refuse.
    """
    if isinstance(value, list):
        return [respell(item, names) for item in value]
    if not isinstance(value, str) or value in names:
        return value
    return next((name for name in names if _folded(name) == _folded(value)), value)


def _folded(name: str) -> str:
    return name.strip().lower().replace("-", "_")


def _long_integer(value: Any) -> int:
    """TOML's own integers stop at 64 bits in most editors, so strings are read too."""
    text = "".join(value.split()) if isinstance(value, str) else repr(value)
    if not re.fullmatch(r"[+-]?(0[xX][0-9a-fA-F_]*[0-9a-fA-F]|0|[1-9][0-9_]*)", text):
        raise ValueError("must be an integer: decimal, or hex that starts with 0x")
    if len(text) > MAX_NUMBER_BITS or int(text, 0).bit_length() > MAX_NUMBER_BITS:
        raise ValueError(f"must have at most {MAX_NUMBER_BITS} bits")
    return int(text, 0)


LongInteger = Annotated[int, BeforeValidator(_long_integer)]


def keywords(annotation: Any) -> list[str]:
    """Return the strings of every `Literal` within a type."""
    if get_origin(annotation) is Literal:
        return [value for value in get_args(annotation) if isinstance(value, str)]
    return [word for part in get_args(annotation) for word in keywords(part)]


class _UnknownKeyError(ValueError):
    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key


class Table(BaseModel):
    """A TOML table that admits only its own keys, and converts no value to another type."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        for key, value in data.items() if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                allowed = ", ".join(cls.model_fields)
                raise _UnknownKeyError(f"{key} = {value!r}: unknown key; allowed: {allowed}", key)
        return data

    @field_validator("*", mode="before")
    @classmethod
    def _respell_keywords(cls, value: Any, info: ValidationInfo) -> Any:
        words = keywords(cls.model_fields[str(info.field_name)].annotation)
        return respell(value, words) if words else value

    def changed(self, changes: Mapping[str, Any], origin: str, others: Sequence[str] = ()) -> Self:
        """Return a copy with some keys replaced, checked like the original.

        `others` are keys that the caller allows and has taken out, for the error message.
        """
        allowed = [*type(self).model_fields, *others]
        for key in changes.keys() - allowed:
            raise InputError(
                f"{origin}: {key} = {changes[key]!r}: unknown key; allowed: {', '.join(allowed)}"
            )
        stated = {key: getattr(self, key) for key in self.model_fields_set}
        return validate(type(self), {**stated, **changes}, origin)


T = TypeVar("T", bound=BaseModel)


def between(low: int, high: int) -> WrapValidator:
    """Bound a number, and state the bounds whatever is wrong with it."""

    def check(value: Any, convert: ValidatorFunctionWrapHandler) -> Any:
        try:
            number = convert(value)
        except ValidationError as error:
            whole = "whole " if error.errors()[0]["type"] == "int_type" else ""
            advice = _quotes_advice(value)
            raise ValueError(f"must be a {whole}number from {low} to {high}{advice}") from None
        if not low <= number <= high:
            raise ValueError(f"must be from {low} to {high}")
        return number

    return WrapValidator(check)


def _quotes_advice(value: object) -> str:
    is_quoted = isinstance(value, str) and re.fullmatch(r"[+-]?[0-9.]+|true|false", value)
    return ", without quotes" if is_quoted else ""


def preset_names(kind: str) -> list[str]:
    """Return the sorted names of the built-in files of a kind, such as "design"."""
    return sorted(path.stem for path in (PRESETS / f"{kind}s").glob("*.toml"))


def locate(kind: str, name: str, relative_to: Path = Path()) -> Path:
    """Return the file of a built-in name, or else the file that the name is a path to."""
    if name.lower() in preset_names(kind):
        return PRESETS / f"{kind}s" / f"{name.lower()}.toml"
    path = relative_to / name
    if not path.is_file():
        raise InputError(
            f"{name!r} is neither a file nor a built-in {kind} ({', '.join(preset_names(kind))})"
            + _where_else(name, relative_to)
        )
    return path


def _where_else(name: str, relative_to: Path) -> str:
    """Offer what may be meant by a name without its ending, or by a folder."""
    path = relative_to / name
    near = [f"{name}.toml"] if Path(f"{path}.toml").is_file() else []
    if name and path.is_dir():
        near += sorted(str(Path(name, each.name)) for each in path.glob("*.toml"))
    if near:
        return f"; did you mean {' or '.join(near[:MAX_PROBLEMS])}?"
    return "" if path == Path(name) else f"; a file's path counts from {relative_to}"


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """Read a user's file, and stop at the limit: a device or a pipe states no size."""
    note_reads(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{str(path)!r} is no file's name: {error}") from None
    if len(data) > limit:
        size = f"{limit:,} bytes" if limit % (1 << 20) else f"{limit >> 20} MiB"
        raise InputError(f"{path}: larger than the limit of {size}")
    return data


def _parsed(path: Path, language: str, parse: Callable[[], Any]) -> Any:
    try:
        data = parse()
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path}: {_TOO_DEEP}") from None
    except ValueError as error:
        # Python's own message advises a change to the interpreter's settings.
        if "int_max_str_digits" in str(error):
            raise InputError(f"{path}: a number has over {MAX_INTEGER_BITS} bits") from None
        raise InputError(f"{path}: not valid {language}: {error}") from None
    try:
        _check_limits(data, ())
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return data


def _check_limits(value: object, place: tuple[int | str, ...]) -> None:
    """Refuse what later code could not print, walk or compute with."""
    if isinstance(value, dict | list):
        if len(place) >= MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        if len(value) > MAX_ITEMS:
            raise ValueError(f"{_key(place) or 'it'} has more than {MAX_ITEMS:,} items")
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_limits(item, (*place, key))
    elif isinstance(value, int) and value.bit_length() > MAX_INTEGER_BITS:
        raise ValueError(f"{_key(place) or 'a number'} has over {MAX_INTEGER_BITS} bits")


def _with_its_place(error: ValueError, text: str) -> ValueError:
    """Quote what the parser stopped at, and name a character that may only look like ASCII."""
    if not text.strip():
        return ValueError("the file is empty")
    # Before Python 3.14, tomllib gives the place only in its message.
    if not (place := re.search(r"line (\d+),? column (\d+)", str(error))):
        return error
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    near = line[max(0, column - _SHOWN_AROUND_A_FAULT) : column + _SHOWN_AROUND_A_FAULT].strip()
    message, culprit = f"{error}, at {near!r}", line[column : column + 1]
    if not culprit.isascii():
        message += f"; retype its {unicodedata.name(culprit, 'odd character').lower()}"
    return ValueError(message)


def _parse_toml(data: bytes) -> dict[str, Any]:
    text = TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    if _DEEP_KEY.search(text):
        raise RecursionError
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _with_its_place(error, text) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(
                f"the key {key[:_SHOWN_CHARACTERS]!r} is there {count} times; keep one"
            )
    return dict(pairs)


def _parse_json(data: bytes) -> object:
    # Parsed, an empty list takes twenty times the room, so the file's size alone bounds little.
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise ValueError(f"it has more than {MAX_VALUES:,} values")
    try:
        # rapidsnark used to fill its files up with NULs.
        text = data.decode(json.detect_encoding(data)).rstrip("\0 \t\r\n")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _with_its_place(error, error.doc) from None


def read_toml(path: Path) -> dict[str, Any]:
    """Read a user's TOML file. Raise InputError if it is malformed, empty or over a limit."""
    table = _parsed(path, "TOML", lambda: _parse_toml(read_bytes(path)))
    # An empty profile would otherwise stand for every command.
    if not table:
        raise InputError(f"{path}: the file is empty, or holds only comments")
    return dict(table)


def read_json(path: Path, *, limit: int = MAX_FILE_BYTES) -> object:
    """Read a user's JSON file of at most `limit` bytes. Raise InputError if it is malformed."""
    return _parsed(path, "JSON", lambda: _parse_json(read_bytes(path, limit)))


def validate(model: type[T], data: object, origin: object) -> T:
    """Return the data as a model, or raise InputError with a line for each problem.

    Each line begins with `origin`, such as a file's path. At most `MAX_PROBLEMS` are listed.
    """
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = error.errors()[:MAX_PROBLEMS]
        lines = (f"{origin}: {_describe(each)}{_its_place(each, model)}" for each in problems)
        raise InputError("\n".join(lines)) from None


def _its_place(problem: ErrorDetails, model: type[BaseModel]) -> str:
    """Say where in the file an unknown key would be known, if anywhere."""
    if not isinstance(error := problem.get("ctx", {}).get("error"), _UnknownKeyError):
        return ""
    if error.key in model.model_fields:
        return ". It belongs at the top of the file, before any table"
    for name, field in model.model_fields.items():
        if name not in problem["loc"] and error.key in _keys_within(field.annotation):
            is_list = get_origin(field.annotation) is list
            return f". It belongs under {f'[[{name}]]' if is_list else f'[{name}]'}"
    return ""


def _keys_within(annotation: Any) -> set[str]:
    if isinstance(annotation, type) and issubclass(annotation, Table):
        return set(annotation.model_fields)
    return {key for part in get_args(annotation) for key in _keys_within(part)}


def _key(place: Sequence[int | str]) -> str:
    key = ""
    for part in place:
        # A part in angle brackets is the tag of a union's member, and no key of the file.
        if isinstance(part, int):
            key += f"[{part + 1}]"
        elif not part.startswith("<"):
            key += f".{part}" if key else part
    return key[:_SHOWN_CHARACTERS]


def _describe(problem: ErrorDetails) -> str:
    key = _key(problem["loc"])
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    message = message.replace("a valid boolean", "true or false")
    if problem["type"] in ("int_type", "float_type", "bool_type"):
        message += _quotes_advice(problem["input"])
    if problem["type"] == "missing":
        return f"{key} is missing"
    if isinstance(problem["input"], dict) and problem["type"] == "value_error":
        return f"{key}.{message}" if key else message
    if problem["type"] == "list_type" and isinstance(problem["input"], dict):
        return f"write [[{key}]], with double brackets"
    value = repr(problem["input"])
    return (
        f"{key} = {value[:_SHOWN_CHARACTERS]}{'...' * (len(value) > _SHOWN_CHARACTERS)}: {message}"
    )
