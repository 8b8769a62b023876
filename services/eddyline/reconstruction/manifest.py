"""What a stored model says about itself. Reading it needs no torch."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from eddyline.errors import Damaged

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
WEIGHTS_FILE = "weights.safetensors"

Preset = Literal["default", "paper"]
Positive = Annotated[float, Field(gt=0)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Variable(Record):
    name: str
    unit: str
    mean: float
    scale: Positive
    """The standard deviation over all training values, or a stand-in where that is zero."""


class Axis(Record):
    name: str
    unit: str
    low: float
    high: float


class Score(Record):
    """The error on held-back snapshots, at points without a sensor."""

    step: int
    seconds: float
    relative_rmse: float
    relative_rmse_by_variable: list[float]
    rmse_by_variable: list[float]


class Training(Record):
    snapshots: int
    validation_snapshots: int
    validation_sensors: list[int]
    steps: int
    seconds: float
    interrupted: bool
    curve: list[Score]


class Schema(Record):
    """The variables that a model knows, and the space that they live in."""

    variables: list[Variable] = Field(min_length=1)
    vectors: dict[str, list[str]]
    axes: list[Axis] = Field(min_length=2, max_length=3)
    geographic: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def units(self) -> tuple[str, ...]:
        return tuple(variable.unit for variable in self.variables)


class Manifest(Schema):
    format_version: int = FORMAT_VERSION
    preset: Preset
    validation: Score
    training: Training
    weights_sha256: str = ""

    @model_validator(mode="after")
    def _scores_every_variable(self) -> Self:
        if len(self.validation.rmse_by_variable) != len(self.variables):
            raise ValueError("the validation figures do not match the variables")
        return self

    @cached_property
    def digest(self) -> bytes:
        """Differs between any two models."""
        return hashlib.sha256(self.model_dump_json().encode()).digest()

    @classmethod
    def parse(cls, text: bytes | str) -> "Manifest":
        try:
            fields = json.loads(text)
            if fields["format_version"] > FORMAT_VERSION:
                raise Damaged(
                    f"the model has format version {fields['format_version']} and this Eddyline "
                    f"reads up to {FORMAT_VERSION}; upgrade Eddyline"
                )
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise Damaged(f"{MANIFEST_FILE} is not valid: {where}: {first['msg']}") from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise Damaged(f"{MANIFEST_FILE} is not the JSON manifest of a model") from None

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            return cls.parse((folder / MANIFEST_FILE).read_bytes())
        except OSError as error:
            raise Damaged(f"cannot read the model's {MANIFEST_FILE}: {error.strerror}") from None
