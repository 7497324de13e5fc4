import { aggregate } from '../../src/index.js';
import { write } from './folder.js';

export async function rowsOf(options) {
  const rows = [];
  for await (const row of aggregate(options)) rows.push(row);
  return rows;
}

/** The value of an expression on each row of a CSV text, as it prints. */
export async function evaluate(expression, csv, options = {}) {
  const numbered = csv.split('\n').map((line, index) => `${index || 'row'},${line}\n`);
  const files = write('in.csv', numbered.join(''));
  const rows = await rowsOf({ aggregates: 'count()', key: ['row', `${expression} as answer`], files, ...options });
  return rows.map(({ answer }) => String(answer ?? ''));
}
