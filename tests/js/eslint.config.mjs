import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = "Actor CONFIG CONST ChatMessage Hooks Item Macro Roll canvas foundry game ui".split(" ");

export default [
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
    },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
