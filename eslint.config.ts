import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/'] },
  {
    files: ['**/*.ts'],
    extends: [js.configs.recommended, typescript.configs.strict, typescript.configs.stylistic],
    rules: { eqeqeq: 'error', 'no-throw-literal': 'error' },
  },
);
