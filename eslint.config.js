// The files that start with "// @ts-check" are linted, as they are type-checked.

import js from "@eslint/js";
import globals from "globals";
import { readdirSync, readFileSync } from "node:fs";

const SOURCE = "src/scoredle";
const scripts = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".js")).map((name) => `${SOURCE}/${name}`);
const unchecked = scripts.filter((path) => !readFileSync(path, "utf8").startsWith("// @ts-check"));

export default [
  { ignores: [".venv", "build", ...unchecked] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
