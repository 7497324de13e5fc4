import { readFileSync, writeFileSync } from 'node:fs';
import peggy from 'peggy';

export function buildParser() {
  const grammar = readFileSync('src/query/grammar.peggy', 'utf8');
  const options = { allowedStartRules: ['Items', 'OneItem', 'Whole'], format: 'es', output: 'source' };
  const types = `
    export class SyntaxError extends Error {
      expected: ({ type: 'other'; description: string } | { type: 'literal'; text: string } | { type: 'class' | 'end' })[];
      location: { start: { offset: number } };
    }
    export function parse(text: string, options: object): unknown;`;
  writeFileSync('src/query/grammar.generated.js', peggy.generate(grammar, options));
  writeFileSync('src/query/grammar.generated.d.ts', types);
}
