// @ts-check
import js from "@eslint/js";
import globals from "globals";

const FOLDER = "otp_referee/web/static/js";
// These are older than the checks. Every other script is linted and type-checked.
const UNCHECKED = [
  "{api,crier,dom,keys,link,main,pcm-worklet,words}.js",
  "parts/{ballot,candle,cards,controls,finale,hand,moves,owl,players,quill,tale}.js",
  "screens/{home,join,lobby,notice,phone,table,waiting}.js",
  "sheets/{ask,challenge,host}.js",
];

/** @type {import("eslint").Rule.RuleModule} */
const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check"))
        context.report({ node, message: "Open the file with // @ts-check." });
    },
  }),
};

export default [
  { ignores: UNCHECKED.map((files) => `${FOLDER}/${files}`) },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { page: { rules: { "type-checked": typeChecked } } },
    rules: { "page/type-checked": "error", eqeqeq: "error", "prefer-const": "error" },
  },
];
