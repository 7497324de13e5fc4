// What can be wrong with text in any format.
import type { Fault } from '../../base/errors.js';

export const ENCODING_HINT =
  'if no input is in UTF-8, --encoding names the encoding of all, such as windows-1252 or utf-16; else convert this one, as iconv -f windows-1252 -t utf-8 does';
export const QUOTE_HINT = 'a quote inside a quoted field is written twice; --quote none reads quotes as plain text';

export const UNCLOSED_QUOTE: Fault = { reason: 'a quote never closes', hint: QUOTE_HINT, isFatal: true };
export const RECORD_TOO_LONG: Fault = {
  reason: 'a record is longer than the limit of 64 MiB',
  hint: 'a quote or a bracket that never closes would cause this',
  isFatal: true,
};
