"""The paths and modules that a piece of code names. Comments and variables name nothing."""

import ast
import re
import warnings
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager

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
        """A cell or a module. One that Python cannot read names nothing, and fails when it is run."""
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
            except (SyntaxError, ValueError):
                return
        self._visit(tree)

    def _visit(self, node: ast.AST, is_part: bool = False) -> None:
        """`is_part` is for a piece of a longer path, which names nothing alone."""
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
        """Its name, its line and its cell. They may be Python, as after %time, or words for a shell."""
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
    """What a path is put together from."""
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
