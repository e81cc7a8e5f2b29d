import js from "@eslint/js";
import globals from "globals";

// scripts/lint uses this for all of the project's JavaScript.
const FOR_BROWSERS = ["**/src/**", "**/example/**"];

export default [
  { ignores: ["**/types/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from a level must stay text.",
        })),
      ],
    },
  },
  { files: FOR_BROWSERS, languageOptions: { globals: globals.browser } },
  // These run in Node, and hand functions to the page.
  { ignores: FOR_BROWSERS, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
