import { aggregateAt } from '../../src/library/aggregate.js';
import { USUAL_PACE } from '../../src/runtime/reading/pace.js';
import { write } from './folder.js';

/** Options under which a tiny input is read as a large one is: in many partitions, which two threads share. */
export const asIfLarge = (partitionBytes, threads = 2) => ({
  threads,
  pace: { partitionBytes, bytesPerWorker: 1, awaitsWorkers: true },
});

export async function rowsOf({ pace = USUAL_PACE, ...options }) {
  const rows = [];
  for await (const row of aggregateAt(pace, options)) rows.push(row);
  return rows;
}

/** The value of an expression on each row of a CSV text, as it prints. */
export async function evaluate(expression, csv, options = {}) {
  const numbered = csv.split('\n').map((line, index) => `${index || 'row'},${line}\n`);
  const files = write('in.csv', numbered.join(''));
  const rows = await rowsOf({ aggregates: 'count()', key: ['row', `${expression} as answer`], files, ...options });
  return rows.map(({ answer }) => String(answer ?? ''));
}

/** A run's rows as `a:1 b:2`, or its refusal with the hint. */
export async function outcomeOf(text, options) {
  try {
    const rows = await rowsOf({ files: write('in.csv', text), ...options });
    return rows.map((row) => Object.values(row).join(':')).join(' ');
  } catch (error) {
    if (!error.problem) throw error;
    return `refused: ${error.message}; ${error.problem.hint}`;
  }
}
