import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { "max-len": ["error", 140], eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["site/*.js"],
    languageOptions: { globals: { ...globals.browser, Go: "readonly", fs: "readonly", fzstd: "readonly", initSqlJs: "readonly" } },
  },
  // A test's functions run in Node, or are sent to the page.
  { files: ["test/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
