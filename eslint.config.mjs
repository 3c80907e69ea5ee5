import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["src/**/*.js", "bindings/web/src/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.mjs", "benches/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
