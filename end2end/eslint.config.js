import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig({
  files: ["**/*.ts"],
  extends: [js.configs.recommended, typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  // Playwright finds a fixture's dependencies in its first parameter, so one with none must write `{}`.
  rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
});
