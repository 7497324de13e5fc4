export function table(header, rows) {
  if (rows.length === 0) return '';
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function timingCells({ failure, seconds, peakBytes }) {
  if (failure) return ['failed', '-'];
  return [seconds.toFixed(3), peakBytes ? (peakBytes / 1e6).toFixed(0) : '-'];
}

export function ratioCell(ratio) {
  return ratio?.toFixed(2) ?? '-';
}
