import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const WORDING = "CallExpression[callee.name=/^(_|ngettext|pgettext|reason)$/]";
const SENTENCE = "/(^|[^\\w-])[A-Z][a-z]+( [a-z]|[.…?!]$)/";

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["static/js/**/*.js"],
    plugins: { compat },
    settings: { lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' text must stay text: build nodes with shared/dom.js.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `${WORDING}:not([arguments.0.raw=/^"/])`,
          message: "The catalogue can collect only a plain text in double quotes.",
        },
        {
          selector: `:not(${WORDING}) > :matches(Literal[value=${SENTENCE}], TemplateElement[value.raw=${SENTENCE}]):not(NewExpression[callee.name=Error] *)`,
          message: "Words for players go through shared/language.js.",
        },
        { selector: "StaticBlock, Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari 16.0 cannot parse this." },
      ],
    },
  },
  {
    files: ["static/js/pages/api-explorer.js"],
    rules: { "no-restricted-syntax": "off" },
  },
  {
    files: ["static/css/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // What Safari 16 has, and touches that a browser may ignore.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          allowSelectors: ["has"],
          allowProperties: [
            "outline",
            "accent-color",
            "user-select",
            "text-wrap",
            "paint-order",
            "forced-color-adjust",
            "font-variant-emoji",
          ],
        },
      ],
    },
  },
];
