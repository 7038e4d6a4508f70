"""The settings, from the environment or a `.env` file. `.env.example` explains each."""

import os
import re
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.runtime.decoding import decoded

__all__ = ["ENV_FILE", "Settings", "SettingsError", "data_folder", "load_settings"]

ENV_FILE = Path(".env")

# People paste values with these around them, and Docker's --env-file keeps even plain quotes.
_WRAPPING = "\"'“”‘’`<>| \t\r\n\xa0\u200b"
_VARIABLE = re.compile(r"\$\{?[A-Za-z_]\w*\}?|%[A-Za-z_]\w*%")


class SettingsError(Exception):
    """A setting is wrong. The message is one line, and names it."""


def data_folder() -> Path:
    return user_data_path("parlour", appauthor=False)


def path_as_meant(path: Path) -> Path:
    """A path with `~` and variables filled in, as a shell would. It raises `ValueError` if they cannot be."""
    # A file that has the very name is the one meant, and may be a database that is in use.
    if os.path.lexists(path):
        return path
    try:
        meant = Path(os.path.expandvars(path)).expanduser()
    except RuntimeError:
        raise ValueError("for a path in the home folder, put a slash after the ~") from None
    if not os.path.lexists(meant) and (unset := next(filter(_VARIABLE.match, meant.parts), None)):
        raise ValueError(f"{unset} is not a variable that is set here")
    return meant


def _bare(value: Any) -> Any:
    return value.strip(_WRAPPING) if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PARLOUR_", env_ignore_empty=True, extra="ignore", populate_by_name=True, frozen=True
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: data_folder() / "parlour.db")
    shards: Annotated[int, BeforeValidator(_bare)] = Field(1, ge=1, le=256)
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda level: _bare(str(level)).upper()),
    ] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: Any) -> Any:
        if not isinstance(token, str):
            return token
        bare = _bare(re.sub(r"(?i)^(bot\s|DISCORD_TOKEN=)", "", _bare(token.strip().rstrip(",;"))))
        if not re.fullmatch(r"[\w.+/=-]*", bare, re.ASCII):
            raise ValueError("it holds a space or another character that no token has; copy it again")
        return bare or None

    @field_validator("database", mode="before")
    @classmethod
    def _as_typed(cls, typed: Any) -> Any:
        if not isinstance(typed, str) or os.path.lexists(Path(typed)):
            return typed
        bare = _bare(typed)
        if re.match(r"\w\w[\w+]*://", bare):
            raise ValueError("it is an address, and must be the path of a file")
        if bare.endswith(("/", os.sep)) and not os.path.lexists(path_as_meant(Path(bare))):
            raise ValueError("it names a folder; add a file's name, such as parlour.db")
        return bare

    @field_validator("database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        # Double quotes in a .env file turn the \n and \t of a Windows path into other characters.
        if not str(path).isprintable():
            raise ValueError("it holds a control character; write the path without double quotes")
        return path_as_meant(path)


def load_settings() -> Settings:
    """Read the settings from the environment and from `.env` in the working folder. The environment wins."""
    try:
        encoding, lines = _read_file()
        for line in lines:
            # The line would be skipped, and the bot might start on the wrong database.
            if line.error and (named := re.search(r"(?i)PARLOUR_\w+|DISCORD_TOKEN", line.original.string)):
                raise SettingsError(
                    f"{ENV_FILE} cannot be read at {named[0]}: write NAME=value, and close any quotes."
                )
        settings = Settings(_env_file=ENV_FILE if encoding else None, _env_file_encoding=encoding)
        if not os.environ.get("PARLOUR_DATABASE") and not os.path.lexists(settings.database):
            _require_variables_set(lines)
        return settings
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0]).upper()
        name = "DISCORD_TOKEN" if "TOKEN" in field else f"PARLOUR_{field}"
        raise SettingsError(f"{name} is not valid: {first['msg'].removeprefix('Value error, ')}.") from None
    except (OSError, ValueError) as error:
        raise SettingsError(
            f"{ENV_FILE} cannot be read: {getattr(error, 'strerror', None) or 'save it as UTF-8'}."
        ) from None


def misspelt_names() -> dict[str, str]:
    """Each name that is set and is nearly a setting's, with that setting's."""
    known = ["DISCORD_TOKEN", *(f"PARLOUR_{name.upper()}" for name in Settings.model_fields)]
    names = [*os.environ, *(line.key for line in _read_file()[1] if line.key)]
    return {
        name: near
        for name in names
        for near in get_close_matches(name.upper(), known, 1, 0.85)
        if name.upper() not in known
    }


def _require_variables_set(lines: list[Binding]) -> None:
    """In the file, an unset `${DATA}` is read as nothing, which would put `${DATA}/my.db` at the root."""
    values = {line.key: line.value or "" for line in lines if line.key}
    typed = next((value for key, value in values.items() if key.upper() == "PARLOUR_DATABASE"), "")
    for name in re.findall(r"\$\{(\w+)\}", typed):
        if name not in values and name not in os.environ:
            raise SettingsError(
                f"PARLOUR_DATABASE is not valid: ${{{name}}} is not a variable that is set here."
            )


def _read_file() -> tuple[str | None, list[Binding]]:
    if not ENV_FILE.is_file():
        return None, []
    saved = decoded(ENV_FILE.read_bytes())
    return saved.encoding, list(parse_stream(StringIO(str(saved))))
