import { byteAt, COMMA, isDigit, POINT, setSpan, spanLength, spanStart } from '../memory/bytes';

/** Copies numbers that have a decimal comma to `text`, with a point for it and with no points between thousands. */
export function plainDigits(spans: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    const first = text;
    for (let at = start; at < end; at++) {
      const byte = byteAt(at);
      const partsThousands = byte == POINT && at > start && isDigit(byteAt(at - 1));
      if (!partsThousands) store<u8>(text++, byte == COMMA ? POINT : byte);
    }
    setSpan(out, row, first, text - first);
  }
}
