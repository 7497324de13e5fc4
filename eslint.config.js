import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of src/, and what each may import. A folder may name only those above it, so there is no cycle. */
const LAYERS = {
  base: [],
  kernel: ['base'],
  scalars: ['base', 'kernel'],
  columns: ['base', 'kernel', 'scalars'],
  storage: ['base'],
  formats: ['base', 'kernel', 'scalars', 'columns', 'storage'],
  aggregates: ['base', 'kernel', 'scalars', 'columns'],
  query: ['base', 'kernel', 'scalars', 'columns', 'aggregates'],
  operators: ['base', 'kernel', 'scalars', 'columns', 'formats', 'aggregates', 'query'],
  runtime: ['base', 'kernel', 'scalars', 'columns', 'storage', 'formats', 'aggregates', 'query', 'operators'],
  spark: ['base', 'storage', 'formats', 'aggregates', 'runtime'],
  library: ['base', 'kernel', 'scalars', 'columns', 'storage', 'formats', 'aggregates', 'query', 'runtime'],
  cli: ['base', 'kernel', 'scalars', 'columns', 'storage', 'formats', 'aggregates', 'query', 'runtime', 'spark'],
};

const folders = Object.keys(LAYERS);
const layerRules = folders.map((folder, index) => {
  const below = LAYERS[folder].find((other) => !folders.slice(0, index).includes(other));
  if (below) throw new Error(`${folder}/ may not import ${below}/, which does not come before it`);
  const forbidden = folders.filter((other) => other !== folder && !LAYERS[folder].includes(other));
  const pattern = `^(\\.\\.\\x2f)+(${[...forbidden, 'index\\.js'].join('|')})(\\x2f|$)`;
  const message = `${folder}/ may import only from: ${LAYERS[folder].join(', ') || 'itself'}`;
  const selector = `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)`;
  return {
    files: [`src/${folder}/**`],
    rules: { 'no-restricted-syntax': ['error', { selector: `${selector}[source.value=/${pattern}/]`, message }] },
  };
});

export default ts.config(
  { ignores: ['dist', 'bench/data', '**/*.generated.*'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['bin/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['**/*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/kernel/assembly/**'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  // AssemblyScript has 64-bit integers.
  { files: ['src/kernel/assembly/**'], rules: { 'no-loss-of-precision': 'off' } },
  ...layerRules,
);
