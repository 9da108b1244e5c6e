import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig({ ignores: ["test-results"] }, js.configs.recommended, {
  files: ["**/*.ts", "**/*.tsx"],
  extends: [ts.configs.strictTypeChecked],
  plugins: { "react-hooks": hooks },
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "react-hooks/rules-of-hooks": "error",
    "react-hooks/exhaustive-deps": "error",
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    // Users' text stays text.
    "no-restricted-syntax": ["error", "JSXAttribute[name.name='dangerouslySetInnerHTML']", "MemberExpression[property.name='innerHTML']"],
  },
});
