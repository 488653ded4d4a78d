// The files that start with "// @ts-check" are linted, as they are type-checked.

import js from "@eslint/js";
import globals from "globals";
import { readdirSync, readFileSync } from "node:fs";

const WEB = "src/scoredle/web";
const scripts = readdirSync(WEB, { recursive: true }).filter((name) => name.endsWith(".js")).map((name) => `${WEB}/${name}`);
const unchecked = scripts.filter((path) => !readFileSync(path, "utf8").startsWith("// @ts-check"));

export default [
  { ignores: [".venv", "build", ...unchecked] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
