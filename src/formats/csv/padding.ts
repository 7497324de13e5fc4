// Text that is read as one column, and looks like a table that is aligned with blanks.

const THOUSANDS = /(?<=(?:^|\s)[-+($£€]{0,2}\d{1,3})(?:,\d{3})+(?![\d,])/g;

/** Whether most lines are padded, and have more than one word. */
export function looksAligned(lines: readonly string[]): boolean {
  return 2 * lines.filter((line) => /\S {2,}\S|^ +\S+ +\S/.test(line)).length > lines.length;
}

/** Whether such lines have no delimiter but the commas of thousands, and start with one that has none of those. */
export function hasOnlyThousands(text: string): boolean {
  if (!text.includes(',')) return false;
  const lines = text.split('\n').filter(Boolean);
  return !lines[0].includes(',') && looksAligned(lines) && !/[\t,;|]/.test(text.replace(THOUSANDS, ''));
}
