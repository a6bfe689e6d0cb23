"""Makes `.venv` from the lock file. Uses only the standard library, because it runs before anything is installed."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"


def program(name: str, environment: Path = VENV) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def succeeds(*command: object, quiet: bool = False) -> bool:
    sink = subprocess.DEVNULL if quiet else None
    return subprocess.call([str(word) for word in command], cwd=ROOT, stdout=sink, stderr=sink) == 0


def uv(*arguments: object) -> None:
    if not succeeds(_find_uv(), *arguments):
        sys.exit("Setting up failed: uv gives the reason above.")


def _find_uv() -> str:
    own = ROOT / ".uv"
    places = os.pathsep.join([str(own / "bin"), str(own / "Scripts"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=places):
        print("Installing uv into .uv ...", file=sys.stderr)
        if succeeds(sys.executable, "-m", "venv", own, quiet=True):
            succeeds(program("python", own), "-m", "pip", "install", "--quiet", "uv")
        else:  # Debian's Python comes without venv
            succeeds(sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", own, "uv")
    return shutil.which("uv", path=places) or sys.exit("Could not install uv. Install it (pip install uv) and retry.")


def install(*groups: str) -> None:
    """Installs sidepot and these dependency groups, unless they are already there."""
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in ("sidepot", *groups)]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    if not program("python").exists():
        uv("venv", "--quiet", "--python", sys.executable if sys.version_info >= (3, 11) else ">=3.11", VENV)
    print("Installing dependencies into .venv ...", file=sys.stderr)
    extra = [f"--group={name}" for name in groups]
    uv("pip", "install", "--quiet", "--compile-bytecode", "--python", VENV, "-c", LOCK.name, "-e", ".", *extra)
    for stamp in stamps:
        stamp.write_text(wanted)


def become(name: str, *arguments: str) -> None:
    """Hands the process over to a program in `.venv`, so that signals reach it."""
    command = [str(program(name)), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
