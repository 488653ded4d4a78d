// @ts-check
// Runs pytest in Pyodide. Its arguments are a folder that holds Pyodide and packages/, the tests' folder, and pytest's own.

const { process } = /** @type {any} */ (globalThis);
const { argv, exit } = process;
// Node.js would print Pyodide's one line of source first, and the cause would be cut off.
process.on("uncaughtException", (error) => (console.error(error.message), exit(1)));
const [folder, tests, ...options] = argv.slice(2);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const env = { PYTHONPATH: "/packages:/tests", SCOREDLE_HOME: "/tmp/home", SCOREDLE_CACHE: "/tmp/store", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/packages", `${folder}/packages`);
pyodide.mountNodeFS("/tests", tests);
const status = pyodide.runPython(`
import importlib
importlib.invalidate_caches()
import pytest

class NoCommandLine:
    @pytest.fixture
    def cli(self):
        pytest.skip("the site has no command line")

int(pytest.main(${JSON.stringify(options)}, [NoCommandLine()]))
`);
exit(status);

export {};
