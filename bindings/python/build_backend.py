"""meson-python, told to do without the stable ABI on a free-threaded CPython, which lacks it.

pyproject.toml cannot make a setting depend on the interpreter.
"""

import sysconfig
from typing import Any

import mesonpy
from mesonpy import (  # noqa: F401
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

Settings = dict[str, Any] | None


def _for_this_python(settings: Settings) -> Settings:
    if not sysconfig.get_config_var("Py_GIL_DISABLED"):
        return settings
    settings = settings or {}
    given = settings.get("setup-args", [])
    arguments = [given] if isinstance(given, str) else given
    return settings | {"setup-args": ["-Dpython.allow_limited_api=false", *arguments]}


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> Any:
    return mesonpy.build_sdist(sdist_directory, _for_this_python(config_settings))


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> Any:
    settings = _for_this_python(config_settings)
    return mesonpy.build_wheel(wheel_directory, settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> Any:
    settings = _for_this_python(config_settings)
    return mesonpy.build_editable(wheel_directory, settings, metadata_directory)
