"""The files that a result depends on, so that none is rated from a copy that differs or has changed."""

import ast
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from sidepot.bots import Bot
from sidepot.bots.loading import file_of, load_bot
from sidepot.errors import SidepotError

_PACKAGE = Path(__file__).parent.parent
_PLAYS_NO_PART = ("cli", "web")
_CODE_AND_DATA = (".py", ".json", ".csv", ".npz", ".blueprint")


class StaleCopyError(SidepotError):
    pass


@dataclass(frozen=True)
class SourceFile:
    """One of a user's bot's files, as it was when the run began."""

    path: str
    digest: str
    module: str | None = None  # for one that is imported by name, and so may lie elsewhere on another machine

    def require_same(self) -> None:
        if (path := _found(self.module) if self.module else Path(self.path)) is None:
            return  # the class was sent whole, or else the attempt to load it says what is missing
        try:
            same = _digest(path) == self.digest
        except OSError as error:
            raise StaleCopyError(f"can't read {path} ({error.strerror}): every worker needs it at that path") from None
        if not same:
            raise StaleCopyError(f"{path} is not the file that this run began with: it was edited, or is a stale copy")


def sources_of(specs: Iterable[str | type[Bot]]) -> tuple[SourceFile, ...]:
    """None for a built-in bot."""
    sources = {}
    for spec in specs:
        file = file_of(spec) if isinstance(spec, str) else None
        for path, module in code_of(load_bot(spec) if isinstance(spec, str) else spec).items():
            if module != "__main__":  # its classes are sent whole
                beside = file is not None and path.is_relative_to(file.parent)
                sources[path] = SourceFile(str(path), _digest(path), None if beside else module)
        if file:
            sources[file] = SourceFile(str(file), _digest(file))
    return tuple(sources.values())


def require_same(sources: Sequence[SourceFile]) -> None:
    for source in sources:
        source.require_same()


def code_of(bot: type[Bot]) -> dict[Path, str]:
    """The files of a user's bot's classes, and the neighbours that they import, each with its module's name."""
    files: dict[Path, str] = {}

    def read(path: Path, module: str, folder: Path) -> None:
        if path in files or not path.is_file():
            return
        files[path] = module
        for name in _imports(path, module if path.stem == "__init__" else module.rpartition(".")[0]):
            library = folder.name == "site-packages" and _top(name) != _top(module)
            if not library and _top(name) != "sidepot":
                stem = folder.joinpath(*name.split("."))
                read(stem.with_suffix(".py"), name, folder)
                read(stem / "__init__.py", name, folder)

    for module in (ancestor.__module__ for ancestor in bot.__mro__ if issubclass(ancestor, Bot)):
        if _top(module) != "sidepot" and (file := getattr(sys.modules.get(module), "__file__", None)):
            path = Path(os.path.realpath(file))
            read(path, module, path.parents[module.count(".") + (path.stem == "__init__")])
    return files


def _imports(path: Path, package: str) -> Iterator[str]:
    """Every name that may be a module, from the text: an import inside a function has not run yet."""
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            names = [f"{above}.{node.module or ''}.{alias.name}".split(".") for alias in node.names]
        else:
            continue
        for parts in names:
            yield from accumulate(filter(str.isidentifier, parts), "{}.{}".format)


def package_digest() -> str:
    """Of this sidepot's code and data. Two checkouts can differ under one version number."""
    files = {path.relative_to(_PACKAGE).parts: path for path in _PACKAGE.rglob("*") if path.suffix in _CODE_AND_DATA}
    digests = [(parts, _digest(files[parts])) for parts in sorted(files) if parts[0] not in _PLAYS_NO_PART]
    return hashlib.sha256(repr(digests).encode()).hexdigest()


def _digest(path: Path) -> str:
    """A checkout on Windows may have other line endings."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _top(module: str) -> str:
    return module.partition(".")[0]


def _found(module: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(module)
    except (ImportError, ValueError):
        return None
    return Path(spec.origin) if spec and spec.origin and spec.has_location else None
