"""Checks that Windows, macOS and a 64-bit Raspberry Pi OS can build and install the Companion from wheels alone.

python -m tests.platform_wheels [WORD OF A SYSTEM'S NAME]
"""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

OLDEST_GLIBC = 17
SOURCE_ONLY = {"pyvips": ["cffi", "pkgconfig", "setuptools"]}
"""Pure Python that is published as source, and what it needs to be built and run. It takes no compiler."""


class System(NamedTuple):
    python: str
    platforms: list[str]
    markers: dict[str, str]


def markers(sys_platform: str, system: str, machine: str) -> dict[str, str]:
    os_name = "nt" if sys_platform == "win32" else "posix"
    return {"sys_platform": sys_platform, "platform_system": system, "platform_machine": machine, "os_name": os_name}


def pi(python: str, glibc: int) -> System:
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(OLDEST_GLIBC, glibc + 1))]
    return System(python, [f"{tag}_aarch64" for tag in tags], markers("linux", "Linux", "aarch64"))


SYSTEMS = {
    "Pi OS Bookworm": pi("3.11", 36),
    "Pi OS Trixie": pi("3.13", 41),
    "Windows, x64": System("3.13", ["win_amd64"], markers("win32", "Windows", "AMD64")),
    "macOS 14, Apple silicon": System("3.13", ["macosx_14_0_arm64"], markers("darwin", "Darwin", "arm64")),
    "macOS 14, Intel": System("3.13", ["macosx_14_0_x86_64"], markers("darwin", "Darwin", "x86_64")),
}


def resolve(requirements: list[str], system: System) -> list[dict]:
    with TemporaryDirectory() as target:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report=-", "--ignore-installed"]
        command += [f"--target={target}", "--only-binary=:all:", f"--python-version={system.python}"]
        command += [f"--platform={platform}" for platform in system.platforms]
        done = subprocess.run([*command, *requirements], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"Python {system.python} on {system.platforms[-1]} lacks a wheel: see above.")
    return [entry["metadata"] for entry in json.loads(done.stdout)["install"]]


def everything_needed(requirements: list[str], system: System) -> list[dict]:
    """pip judges markers by the machine that it runs on, so what only that system would ask for is added here."""
    there = system.markers | {"python_version": system.python, "python_full_version": f"{system.python}.0", "extra": ""}
    packages = resolve(requirements, system)
    found = {canonicalize_name(package["name"]) for package in packages}
    asked = [*requirements, *(text for package in packages for text in package.get("requires_dist", ()))]
    missing = [
        f"{one.name}{one.specifier}"
        for one in map(Requirement, asked)
        if canonicalize_name(one.name) not in found and (one.marker is None or one.marker.evaluate(there))
    ]
    return everything_needed([*requirements, *missing], system) if missing else packages


def main(word: str = "") -> None:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    requirements = [one for text in requirements for one in SOURCE_ONLY.get(Requirement(text).name, [text])]
    for name in (name for name in SYSTEMS if word in name):
        names = sorted(f"{one['name']} {one['version']}" for one in everything_needed(requirements, SYSTEMS[name]))
        print(f"{name}, Python {SYSTEMS[name].python}: all {len(names)} packages have a wheel.", flush=True)
        print(f"  {', '.join(names)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
