import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/'] },
  {
    files: ['**/*.ts'],
    extends: [js.configs.recommended, typescript.configs.strict, typescript.configs.stylistic],
    rules: {
      eqeqeq: 'error',
      'no-throw-literal': 'error',
      // These are CommonJS, with no types or with ones that leave out what tests need.
      '@typescript-eslint/no-require-imports': [
        'error',
        { allow: ['^(prismarine-|mineflayer|minecraft-data|flying-squid|gltf-validator)'] },
      ],
    },
  },
);
