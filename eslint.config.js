import js from "@eslint/js";
import globals from "globals";

// A user's words must stay text, so nothing may hand a string to the HTML parser.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc", "createContextualFragment", "parseFromString"];

export default [
  { ignores: [".venv/", "build/", "output/"] },
  {
    files: ["deckgen/**/*.js", "resolve/**/*.js", "card_web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property }))],
    },
  },
];
