// @ts-check
// Replaces each Python file under sources/ with its bytecode. The builder runs this with Node.js, beside Pyodide.

const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", "sources");
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in sorted(Path("/sources").rglob("*.py")):
    name = str(path.relative_to("/sources"))
    optimize = 0 if name.startswith("scoredle") else 2  # 2 drops the docstrings and the asserts
    compile(str(path), f"{path}c", name, True, optimize, PycInvalidationMode.UNCHECKED_HASH)
    path.unlink()
`);

export {};
