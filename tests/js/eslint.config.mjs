import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = "Actor CONFIG CONST ChatMessage Hooks Item Macro Roll canvas foundry game ui".split(" ");

// A game's name, an action's tag or a term of one game's rules; and an Actor's or an Item's sub-type.
const GAME_WORD =
  /eclipse.?phase|moonlight|^(ep|ml)[._]|moxie|morph|sleeve|sleight|aptitude|lucidity|trauma|weapon|karma|\breserves?\b/i;
const SUB_TYPE = /^epbridge\.\w/;

const NAMES_A_GAME = [
  `Identifier[name=${GAME_WORD}]`,
  `PrivateIdentifier[name=${GAME_WORD}]`,
  `Literal[value=${GAME_WORD}]`,
  `Literal[value=${SUB_TYPE}]`,
  `TemplateElement[value.raw=${GAME_WORD}]`,
].map((selector) => ({
  selector,
  message: "Shared code names no game. Let the game supply this through core/registry.mjs.",
}));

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
  {
    files: ["**/epbridge/module/{core,documents,net,relay,ui}/**"],
    rules: { "no-restricted-syntax": ["error", ...NAMES_A_GAME] },
  },
];
