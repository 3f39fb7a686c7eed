import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const impure = "The core is pure: take it from the snapshot.";

export default defineConfig(
  { ignores: ["dist", ".tools", "coverage", "test/fixtures/setup/samples"] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**", "app/**", "scripts/**"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["src/**", "app/**"],
    ignores: ["src/core/task/**"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { name: "immer", allowTypeImports: true, message: "Only core/task makes a new task. Return a transition." },
      ],
    },
  },
  {
    files: ["src/core/**"],
    rules: {
      "no-restricted-globals": ["error", "process", "fetch", "console", "setTimeout", "crypto", "performance"],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: impure },
        { object: "Math", property: "random", message: impure },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: impure },
      ],
    },
  },
);
