import { isJsonNumber } from '../../base/text.js';

const REFERENCE = /^\$?[A-Z]{1,3}\$?\d+$/;
const OPERAND = /^(?:\$?[a-z]{1,3}\$?\d+|[\d.]*)$/i;

/**
 * Puts a `'` before text that a spreadsheet would run. A spreadsheet splits lines at its own separator, which need not
 * be the file's, and then quotes do not hold: so a formula after one of `otherSeparators` gets a `'` too.
 */
export function guarded(text: string, otherSeparators: RegExp): string {
  const pieces = text.split(otherSeparators);
  return pieces
    .map((piece, index) => (isFormula(piece) || (index === 0 && isFormula(text)) ? `'${piece}` : piece))
    .join('');
}

/**
 * After `=` anything is a formula. After `+`, `-` or `@` it takes an operator, a call, a link or a cell reference, so
 * that numbers, phone numbers, handles and flags stay as they are.
 */
function isFormula(text: string): boolean {
  const bare = text.trim();
  if (bare[0] === '=') return bare.length > 1;
  const rest = bare.slice(1);
  if (!/^[-+@]/.test(bare) || isJsonNumber(rest)) return false;
  return /[|!=&*^]|[^-+]\+|\p{L}[\d_.]*\s*\(/u.test(rest) || (bare[0] !== '@' && readsCells(rest));
}

/** Whether this is arithmetic on cells. A lone reference counts only in upper case, since `-j4` is a flag. */
function readsCells(text: string): boolean {
  const operands = text.split(/[-+/:<>%()\s]+/).filter((operand) => operand !== '');
  if (operands.length === 1) return REFERENCE.test(operands[0]);
  return /[a-z]/i.test(text) && operands.every((operand) => OPERAND.test(operand));
}
