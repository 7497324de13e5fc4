/** Input past one of these is refused at once. */
export const LIMITS = {
  recordBytes: 64 * 2 ** 20,
  columns: 100_000,
  /** Of one page of a Parquet file, unpacked. */
  pageValues: 50_000_000,
  pageBytes: 512 * 2 ** 20,
  /** Of a workbook: the XML of any one part, and the text of a sheet or of the strings that sheets share. */
  workbookPartBytes: 2 * 2 ** 30,
  workbookTextBytes: 512 * 2 ** 20,
  jsonDepth: 1000,
  digits: 1000,
  exponent: 400,
  powerDigits: 10_000,
  expressionDepth: 200,
  pivotColumns: 10_000,
  filledRows: 10_000_000,
} as const;
