import { isJsonNumber } from '../../base/text.js';

/**
 * Whether a spreadsheet would run this text. After `=` anything is a formula. After `+`, `-` or `@` it takes an
 * operator, a call, a link or a cell reference, so that numbers, phone numbers, handles and flags stay as they are.
 */
export function isFormula(text: string): boolean {
  const bare = text.trim();
  if (bare[0] === '=') return bare.length > 1;
  if (!/^[-+@]/.test(bare) || isJsonNumber(bare.slice(1))) return false;
  return /[|!=&*^]|[^-+]\+|\p{L}[\d_.]*\s*\(/u.test(bare.slice(1)) || /^[-+]\$?[A-Z]{1,3}\$?\d+$/.test(bare);
}
