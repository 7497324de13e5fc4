import { spawnSync } from 'node:child_process';
import { readLines } from './lines.js';

// The peers add doubles. The absolute bound is for results that cancel to nearly zero, such as correlations.
const RELATIVE_TOLERANCE = 1e-10;
const ABSOLUTE_SHARE = 0.01;

/** Where kagg leaves a result empty, a peer may print NaN. */
const MISSING = /^(-?nan)?$/i;

function numbersAgree(expected, actual, { factor, tolerance }) {
  if (expected === actual && factor === 1) return true;
  if (MISSING.test(expected) || MISSING.test(actual)) return MISSING.test(expected) && MISSING.test(actual);
  const wanted = Number(expected) * factor;
  const error = Math.abs(wanted - Number(actual));
  return Number.isFinite(error) && error <= tolerance * (ABSOLUTE_SHARE + Math.abs(wanted));
}

function rowsAgree(expected, actual, rules) {
  if (expected === actual && rules.factor === 1) return true;
  const expectedCells = expected.split(',');
  const actualCells = actual.split(',');
  const cellAgrees = (cell, column) =>
    column < rules.keys ? cell === actualCells[column] : numbersAgree(cell, actualCells[column], rules);
  return expectedCells.length === actualCells.length && expectedCells.every(cellAgrees);
}

/** Describes the first row in which two sorted answers differ, if any. Expected numbers are multiplied by `factor`. */
export function findDifference(expectedPath, actualPath, { keys, factor = 1, tolerance = RELATIVE_TOLERANCE }) {
  const actualRows = readLines(actualPath);
  let rows = 0;
  try {
    for (const expected of readLines(expectedPath)) {
      const { value: actual, done } = actualRows.next();
      if (done) return `"${expected}" against no row`;
      if (!rowsAgree(expected, actual, { keys, factor, tolerance })) return `"${expected}" against "${actual}"`;
      rows++;
    }
    const { value: extra, done } = actualRows.next();
    if (!done) return `no row against "${extra}"`;
    return rows === 0 ? 'both answers are empty' : undefined;
  } finally {
    actualRows.return();
  }
}

export function sameBytes(base, variant) {
  return spawnSync('cmp', ['-s', base, variant]).status === 0 ? undefined : 'the two outputs are not the same bytes';
}
