"""The settings, from the environment or a `.env` file. `.env.example` explains each."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.runtime.decoding import decoded

__all__ = ["ENV_FILE", "Settings", "SettingsError", "data_folder", "load_settings"]

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """A setting is wrong. The message is one line, and names it."""


def data_folder() -> Path:
    return user_data_path("parlour", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PARLOUR_", env_ignore_empty=True, extra="ignore", populate_by_name=True, frozen=True
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: data_folder() / "parlour.db")
    shards: int = Field(1, ge=1, le=256)
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda level: str(level).strip().upper()),
    ] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: Any) -> Any:
        if not isinstance(token, str):
            return token
        bare = token.strip().strip("\"'“”‘’<>").removeprefix("Bot ").strip()
        if not bare.isascii() or not bare.isprintable() or " " in bare:
            raise ValueError("it holds a space or another character that no token has; copy it again")
        return bare or None

    @field_validator("database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        # Double quotes in a .env file turn the \n and \t of a Windows path into other characters.
        if not str(path).isprintable():
            raise ValueError("it holds a control character; write the path without double quotes")
        return path.expanduser()


def load_settings() -> Settings:
    """Read the settings from the environment and from `.env` in the working folder. The environment wins."""
    try:
        file = ENV_FILE if ENV_FILE.is_file() else None
        encoding = decoded(file.read_bytes()).encoding if file else None
        return Settings(_env_file=file, _env_file_encoding=encoding)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0]).upper()
        name = "DISCORD_TOKEN" if "TOKEN" in field else f"PARLOUR_{field}"
        raise SettingsError(f"{name} is not valid: {first['msg'].removeprefix('Value error, ')}.") from None
    except (OSError, ValueError) as error:
        raise SettingsError(
            f"{ENV_FILE} cannot be read: {getattr(error, 'strerror', None) or 'save it as UTF-8'}."
        ) from None
