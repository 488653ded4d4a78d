"""Copy Preact, which updates the page in place, from its npm package: python tools/vendor_preact.py

Run `npm install` first. The version is the one in package.json.
"""

import re
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "node_modules" / "preact"
TARGET = ROOT / "src" / "scoredle" / "web" / "static" / "vendor"

if __name__ == "__main__":
    TARGET.mkdir(exist_ok=True)
    code = (PACKAGE / "dist" / "preact.module.js").read_text("utf-8")
    (TARGET / "preact.js").write_text(re.sub("//# sourceMappingURL.*", "", code), "utf-8")
    (TARGET / "preact.d.ts").write_text('export * from "preact";\n', "utf-8")
    shutil.copy(PACKAGE / "LICENSE", TARGET / "NOTICE")
