/** `C7` is in column 2. */
export function columnOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 0x41; at++) number = number * 26 + (reference.charCodeAt(at) & 0x1f);
  return number - 1;
}

/** `C7` is in row 6. */
export function rowOf(reference: string): number {
  return Number(reference.replace(/^\D+/, '')) - 1;
}
