"""Everything that can be set about a server, from flags or EDDYLINE_* variables."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from eddyline.errors import InvalidInput
from eddyline.store.shelf import default_home

MIB = 2**20


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="EDDYLINE_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=default_home)
    host: str = "127.0.0.1"
    port: int = Field(50051, ge=0, le=65535)
    token: SecretStr | None = None

    gateways: int = Field(1, ge=1)
    replicas: int = Field(1, ge=1)
    threads: int = Field(min(max(os.cpu_count() or 1, 2), 8), ge=1)
    batching: bool = True
    batch_tokens: int = Field(4096, ge=64)

    max_message_bytes: int = Field(64 * MIB, ge=16 * MIB, le=1024 * MIB)
    max_upload_bytes: int = Field(4096 * MIB, ge=0)
    max_variables: int = Field(32, ge=1)
    max_streams: int = Field(1000, ge=0)
    max_stream_points: int = Field(1_000_000, ge=1)
    max_sensors: int = Field(100_000, ge=1)

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("host")
    @classmethod
    def _numeric(cls, host: str) -> str:
        return "127.0.0.1" if host == "localhost" else str(ip_address(host))

    @field_validator("token")
    @classmethod
    def _sendable(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it must be printable ASCII")
        return SecretStr(text) if text else None

    @classmethod
    def from_flags(cls, **flags: Any) -> "Settings":
        """Flags that are not None win over the environment."""
        try:
            settings = cls(**{name: value for name, value in flags.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            raise InvalidInput(f"setting {first['loc'][0]}: {first['msg']}") from None
        if not settings.token and not ip_address(settings.host).is_loopback:
            raise InvalidInput(f"listening on {settings.host} needs a token: set EDDYLINE_TOKEN")
        return settings

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
