"""The files that a result depends on, so that none is rated from a copy that differs or has changed."""

import hashlib
import importlib.util
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from sidepot.bots import Bot
from sidepot.bots.loading import file_of, load_bot
from sidepot.errors import SidepotError

_PACKAGE = Path(__file__).parent.parent
_PLAYS_NO_PART = ("cli", "web")
_CODE_AND_DATA = (".py", ".json", ".csv", ".npz", ".blueprint")
_NOT_THE_BOTS = {"sidepot", "__main__", *sys.stdlib_module_names}


class StaleCopyError(SidepotError):
    pass


@dataclass(frozen=True)
class Source:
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


def sources_of(specs: Iterable[str | type[Bot]]) -> tuple[Source, ...]:
    """None for a built-in bot."""
    sources = []
    for spec in specs:
        bot = load_bot(spec) if isinstance(spec, str) else spec
        if file := file_of(spec) if isinstance(spec, str) else None:
            sources.append(Source(str(file), _digest(file)))
        if (home := _top(bot.__module__)) == "sidepot":
            continue
        for path, module in modules_of(bot).items():
            top = _top(module.__name__)
            library = top != home and "site-packages" in path.parts
            if path.suffix != ".py" or library or top in _NOT_THE_BOTS or (file and top == home):
                continue
            beside = file is not None and path.is_relative_to(file.parent)
            sources.append(Source(str(path), _digest(path), None if beside else module.__name__))
    return tuple(dict.fromkeys(sources))


def require_same(sources: Sequence[Source]) -> None:
    for source in sources:
        source.require_same()


def modules_of(bot: type[Bot]) -> dict[Path, ModuleType]:
    """Those of its classes, and the neighbours that they import."""
    modules: dict[Path, ModuleType] = {}

    def read(module: ModuleType | None, folder: Path | None) -> None:
        if module is None or not isinstance(name := getattr(module, "__file__", None), str):
            return
        path = Path(name)
        # A library that merely lies below the bot's folder, as in a virtual environment, is no neighbour.
        top = path.parents[max(vars(module)["__name__"].count(".") + (path.stem == "__init__"), 0)]
        if path in modules or not path.is_file() or top != (folder or top):
            return
        modules[path] = module
        for value in list(vars(module).values()):
            read(value if isinstance(value, ModuleType) else sys.modules.get(getattr(value, "__module__", "")), top)

    for ancestor in bot.__mro__:
        read(sys.modules.get(ancestor.__module__), None)
    return modules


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
    return Path(spec.origin) if spec and spec.origin else None
