"""A temporary copy of the files that a notebook's code names, so that running it leaves its own folder as it was."""

import ast
import glob
import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from ...errors import InputError
from ...i18n import N_, _
from ..lessons import Notebook, read_whole

MOST_BYTES, MOST_FILES = 500_000_000, 10_000  # These limit what the code names.
# So much is copied of the files beside a notebook, whose names its code may work out as it runs.
NEIGHBOURS_BYTES = 50_000_000
MOST_LEVELS = 4  # A path may lead so many folders up.


TOO_MUCH = N_(
    "A notebook runs on a copy of what its code names, and with {name} that is over {size} MB or {count} files. "
    "Name only the files that it needs, or give that one by its full path, which is not copied."
)


def mirrored(path: Path, notebook: Notebook, root: Path) -> Path:
    """Copy what a notebook needs into `root`, and return the copy of the notebook's own folder."""
    home = path.resolve().parent
    needs = _Needs(home)
    try:
        needs.gather(notebook)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    files = needs.files | set(_small_neighbours(home))
    for folder in {home, *needs.folders, *(file.parent for file in files)}:
        (root / folder.relative_to(needs.top)).mkdir(parents=True, exist_ok=True)
    for file in files:
        copy = shutil.copyfile(file, root / file.relative_to(needs.top))
        copy.chmod(file.stat().st_mode & 0o777 | 0o600)  # A script stays one that can be run.
    return root / home.relative_to(needs.top)


class _Needs:
    """This gathers the files that a notebook's code names, and those that the modules and notebooks among them name."""

    def __init__(self, home: Path) -> None:
        self.above = [home, *home.parents[:MOST_LEVELS]]
        self.home, self.top = home, self.above[-1]
        self.files: set[Path] = set()
        self.folders: set[Path] = set()  # they must exist, if only to be written to
        self._mentions, self._bytes = Mentions(), 0

    def gather(self, notebook: Notebook) -> None:
        self._read_cells(notebook)
        done = set(self.above)  # the folders on the way up are never copied whole
        while fresh := set(self._named()) - done:
            done |= fresh
            for entry in sorted(fresh):
                self._take(entry)

    def _named(self) -> Iterator[Path]:
        for base in self.above[: self._mentions.levels + 1]:
            for module in self._mentions.modules - sys.stdlib_module_names:
                yield base / f"{module}.py"
                if glob.glob("*.py", root_dir=base / module) or glob.glob("*/__init__.py", root_dir=base / module):  # noqa: PTH207
                    yield base / module
            for pattern in self._mentions.paths:
                yield from self._matches(base, pattern)

    def _matches(self, base: Path, pattern: str) -> Iterator[Path]:
        folder, _slash, last = Path(os.path.normpath(base / pattern)).as_posix().partition("*")[0].rpartition("/")
        if not Path(folder, last).is_relative_to(self.top) and Path(folder) != self.top:
            return
        if os.path.isdir(folder):  # noqa: PTH112
            self.folders.add(Path(folder))
        if "*" not in pattern:
            yield Path(folder, last)
        elif base == self.home or not pattern.startswith("*") or "/" not in pattern:  # never search all that is above
            found = glob.glob(pattern, root_dir=base, recursive=True)  # noqa: PTH207
            entries = (Path(os.path.normpath(base / name)) for name in found)
            yield from (entry for entry in entries if entry.is_file() or Path(folder) not in self.above)

    def _take(self, entry: Path) -> None:
        for file in self._files_in(entry):
            if file not in self.files and os.access(file, os.R_OK) and file.is_file():
                self.files.add(file)
                self._bytes += file.stat().st_size
                if self._bytes > MOST_BYTES or len(self.files) > MOST_FILES:
                    raise InputError(_(TOO_MUCH, name=entry, size=MOST_BYTES // 1_000_000, count=MOST_FILES))
                with suppress(InputError):
                    if file.suffix == ".py":
                        self._mentions.read(file.read_text("utf-8-sig", errors="replace"))
                    elif file == entry and file.suffix == ".ipynb":
                        self._read_cells(read_whole(file))

    def _files_in(self, entry: Path) -> Iterator[Path]:
        yield entry
        for folder, inner, names in os.walk(entry):
            is_environment = "pyvenv.cfg" in names
            self.folders.add(Path(folder))
            if is_environment:
                inner.clear()
            else:
                inner[:] = [name for name in inner if not name.startswith(".")]
                yield from (Path(folder, name) for name in names)

    def _read_cells(self, notebook: Notebook) -> None:
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                self._mentions.read("".join(cell["source"]))


def _small_neighbours(home: Path) -> Iterator[Path]:
    room = NEIGHBOURS_BYTES
    files = (path for path in home.glob("[!.]*") if path.is_file() and os.access(path, os.R_OK))
    for size, path in sorted((path.stat().st_size, path) for path in files)[:MOST_FILES]:
        if (room := room - size) >= 0:
            yield path


JOINING = ("join", "joinpath", "Path", "PurePath")
MAGICS = ("run_line_magic", "run_cell_magic", "system", "getoutput")
SHELLS = ("bash", "sh")
UPWARDS = ("parent", "pardir", "dirname")


@dataclass
class Mentions:
    paths: set[str] = field(default_factory=set)  # as glob patterns: what the code leaves to a variable is *
    modules: set[str] = field(default_factory=set)
    levels: int = 0  # how far it may climb from its folder by “..”, `.parent` and their like

    def read(self, code: str) -> None:
        """Note what a cell or a module names. Code that Python cannot read names nothing, and fails when it is run."""
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
            except (SyntaxError, ValueError):
                return
        self._visit(tree)

    def _visit(self, node: ast.AST, is_part: bool = False) -> None:
        """Note what one node of the code names.

        With `is_part` it is a piece of a longer path, and names nothing alone.
        """
        parts = _parts(node)
        if not is_part and (parts or isinstance(node, ast.Constant)):
            self._add(_spelt(node))
        match node:
            case ast.Import(names=names):
                self.modules |= {alias.name.partition(".")[0] for alias in names}
            case ast.ImportFrom(module=str(module)):
                self.modules.add(module.partition(".")[0])
            case ast.Subscript(value=ast.Attribute(attr="parents"), slice=ast.Constant(value=int(n))):
                self.levels += n + 1
            case ast.Attribute(attr=name) | ast.Name(id=name) if name in UPWARDS:
                self.levels += 1
            case ast.Call(args=args) if _called(node) in MAGICS:
                self._read_magic([_spelt(each) for each in args])
            case ast.Call(args=[pattern]) if _called(node) == "rglob":
                self._add(f"**/{_spelt(pattern)}")
        for child in ast.iter_child_nodes(node):
            self._visit(child, child in parts)

    def _read_magic(self, texts: list[str]) -> None:
        """Note what a magic names in its line and cell, which may be Python, as after %time, or words for a shell."""
        for text in texts[1:]:
            self.read(text)
        for words in texts if texts and texts[0] in SHELLS else texts[:2]:
            for quoted, bare in re.findall(r"""["']([^"'\n]+)["']|([^\s"']+)""", words):
                self._add(quoted or bare)
                self._add(f"{quoted or bare}.py")  # %run needs no ending

    def _add(self, path: str) -> None:
        path = re.sub(r"^(\*/)+(?!\*\.)", "", path.replace("\\", "/"))  # a variable at its start is some folder
        if up := re.fullmatch(r"((?:\.\./?)+)\**", path):
            self.levels += up[1].count("..")
        elif re.search(r"\w", path) and not re.search(r"^/|^\w:|[\n\0]", path) and len(path) < 250:
            self.paths.add(path)


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", "") or getattr(call.func, "id", ""))


def _parts(node: ast.AST) -> list[ast.expr]:
    """Return the expressions that a path is put together from."""
    match node:
        case ast.BinOp(op=ast.Div() | ast.Add()):
            return [node.left, node.right]
        case ast.JoinedStr():
            return node.values
        case ast.Call() if _called(node) in JOINING:
            return node.args
    return []


def _spelt(node: ast.AST) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return re.sub(r"\{[^{}/]*\}|%\d*[sd]", "*", node.value)  # it may be formatted later
    is_glued = isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "op", None), ast.Add)
    spelt = ("" if is_glued else "/").join(map(_spelt, _parts(node)))
    return (re.sub(r"\*+", "*", spelt) if is_glued else spelt) or "*"
