import type { Fault } from '../base/errors.js';
import { spelled } from '../columns/schema.js';
import { amended, type Doubt } from '../columns/vector.js';

/** A doubt about a cell that a condition has reached. */
export function inCondition(doubt: Doubt): Doubt {
  return 'fault' in doubt ? { row: doubt.row, fault: amended(doubt.fault, asTested) } : doubt;
}

/** A `timeout` among status codes is a sound row, which leaving it out or calling it missing would keep from a count. */
function asTested(fault: Fault): Fault {
  if (fault.maybeSound) return fault;
  const { word, column, hint } = fault;
  const [name, text] = [spelled(column ?? 'x'), /^[\w .-]{1,30}$/.test(word ?? '') ? `"${word}"` : '"…"'];
  const test = `test for it first: ${name} = ${text} or … takes such rows, and ${name} != ${text} and … passes over them`;
  const isWord = word !== undefined && !/\d/.test(word);
  return { ...fault, hint: isWord ? test : hint, maybeSound: true };
}
