"""Turn the calls that a lesson really made into a script or notebook that needs no AI Lab.

A line of model code that ends in `# ✎` is left blank in the fill-in notebook.
"""

import ast
import base64
import io
import re
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import Any

import nbformat
import numpy as np

from models import paths

BLANK_MARK = "# ✎"
MAX_SPELLED_OUT = 4000  # numbers in an array; a larger one is packed

SHOW = '''def show(result):
    """Print a result's numbers, and the ends of its long arrays."""
    np.set_printoptions(precision=6, suppress=True, threshold=40, edgeitems=2)
    for name, value in vars(result).items():
        if not isinstance(value, bytes):
            print(name, "=", str(value)[:2000])'''


@dataclass(frozen=True)
class Call:
    function: str  # "module:name"; its source is read, not imported, so it may use TensorFlow
    arguments: dict[str, Any]
    result: Any = None
    # The page ran a converted model, so `result` holds only some fields, which agree this closely.
    tolerance: float = 0


def cells(calls: list[Call], *, blanks: bool = False, with_data: bool = True) -> list[str]:
    """Imports, each definition, the data, then each call. Without data it is only for reading."""
    imports, definitions = {"import numpy as np"}, dict[str, None]()
    for call in calls:
        module, _, name = call.function.partition(":")
        _collect(module, name, imports, definitions)
    arrays: dict[str, np.ndarray] = {}
    runs = []
    for number, call in enumerate(calls, start=1):
        result = "result" if len(calls) == 1 else f"result_{number}"
        given = [
            f"{name}={_argument(name, value, arrays)}" for name, value in call.arguments.items()
        ]
        runs.append(
            f"{result} = {call.function.partition(':')[2]}({', '.join(given)})\nshow({result})"
        )
    data = [f"{name} = {_literal(array, imports, with_data)}" for name, array in arrays.items()]
    source = [
        _blanked(text) if blanks else re.sub(f"  {BLANK_MARK}$| ✎", "", text, flags=re.M)
        for text in definitions
    ]
    ordered = sorted(imports, key=lambda line: (line.startswith("from"), line))
    return [cell for cell in ["\n".join(ordered), *source, SHOW, "\n".join(data), *runs] if cell]


def script(calls: list[Call], *, with_data: bool = True) -> str:
    return "\n\n\n".join(cells(calls, with_data=with_data)) + "\n"


def notebook(calls: list[Call], introduction: str, *, blanks: bool = False) -> str:
    book = nbformat.v4.new_notebook()
    book.metadata["kernelspec"] = {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    }
    code = cells(calls, blanks=blanks)
    if "opencc" in code[0]:  # Colab has all the rest
        code.insert(0, "%pip install --quiet opencc")
    book.cells = [nbformat.v4.new_markdown_cell(introduction)]
    book.cells += map(nbformat.v4.new_code_cell, code)
    return nbformat.writes(book)


def _collect(module: str, name: str, imports: set[str], definitions: dict[str, None]) -> None:
    """Add the definition of `name`, after everything of ours that it uses."""
    node, text = _top_level(module).get(name, (None, ""))
    if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("models."):
        _collect(node.module or "", name, imports, definitions)
    elif isinstance(node, ast.Import | ast.ImportFrom):
        imports.add(text)
    elif node and text not in definitions:
        used = (inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name))
        for other in dict.fromkeys(used):
            if _top_level(module).get(other, (node,))[0] is not node:
                _collect(module, other, imports, definitions)
        definitions[text] = None


@cache
def _top_level(module: str) -> dict[str, tuple[ast.stmt, str]]:
    source = paths.APP.joinpath(*module.split(".")).with_suffix(".py").read_text("utf-8")
    lines, found = source.splitlines(), dict[str, tuple[ast.stmt, str]]()
    for node in ast.parse(source).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"from {node.module} import" if isinstance(node, ast.ImportFrom) else "import"
            for alias in node.names:
                found[alias.asname or alias.name.split(".")[0]] = (
                    node,
                    f"{start} {ast.unparse(alias)}",
                )
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = (node, text)
        else:
            stored = (
                n
                for n in ast.walk(node)
                if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            )
            found |= {target.id: (node, text) for target in stored if target.id not in found}
    return found


def _blanked(text: str) -> str:
    lines = text.splitlines()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node.value:
            line = lines[node.lineno - 1]
            if BLANK_MARK in line and node.end_lineno == node.lineno:
                start = line.encode()[: node.value.col_offset].decode()
                lines[node.lineno - 1] = f"{start}____  {line[line.index(BLANK_MARK) :]}"
    return "\n".join(lines)


def _argument(name: str, value: Any, arrays: dict[str, np.ndarray]) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value.item() if isinstance(value, np.generic) else value)
    while name in arrays and not np.array_equal(arrays[name], value):
        name += "_"
    arrays[name] = value
    return name


def _literal(array: np.ndarray, imports: set[str], with_data: bool) -> str:
    if not with_data and array.size > 24:
        return f"...  # shape {array.shape}"
    if array.size == 0:
        return f"np.empty({array.shape}, {array.dtype.name!r})"
    if array.size <= MAX_SPELLED_OUT:
        spelled = f"np.array({array.tolist()!r})"
        return (
            spelled
            if array.dtype.kind == "U"
            else textwrap.fill(spelled, 96, subsequent_indent="    ", break_on_hyphens=False)
        )
    imports |= {"import base64", "import io"}
    packed = io.BytesIO()
    np.savez_compressed(packed, array)
    text = base64.b64encode(packed.getvalue()).decode()
    return f'np.load(io.BytesIO(base64.b64decode("{text}")))["arr_0"]'
