// What a workbook's sheets share.
import { dataError, usageError } from '../../base/errors.js';
import { findName, unknownName } from '../../columns/schema.js';
import { listed } from '../../base/wording.js';
import { LIMITS } from '../../base/limits.js';
import { decoded, type Parts } from './parts.js';
import { RichText } from './rich-text.js';
import { showingOf, type Showing } from './values.js';

export interface Sheet {
  name: string;
  path: string;
  isHidden: boolean;
}

export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  /** How each style shows a number. */
  showings: Showing[];
  /** Whether its days count from 1904, and not from 1900. */
  is1904: boolean;
  /** Whether its writer has left the formulas for a spreadsheet program to work out. */
  isUncalculated: boolean;
}

export async function readWorkbook(parts: Parts): Promise<Workbook> {
  const main = [...(await parts.relationships('')).values()].find(({ type }) => type === 'officeDocument');
  if (!main) throw dataError({ reason: `${parts.name}: this is not a workbook` });
  const links = await parts.relationships(main.path);
  const workbook: Workbook = { sheets: [], strings: [], showings: [], is1904: false, isUncalculated: false };
  const isSet = (flag?: string): boolean => flag === '1' || flag === 'true';
  await parts.visit(main.path, {
    open(element, attributes) {
      if (element === 'workbookPr') workbook.is1904 ||= isSet(attributes().date1904);
      if (element === 'calcPr') workbook.isUncalculated = isSet(attributes().fullCalcOnLoad);
      if (element !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributes();
      const link = links.get(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1] ?? '');
      if (!link) throw new Error('a sheet is missing');
      if (link.type === 'worksheet')
        workbook.sheets.push({ name: decoded(name), path: link.path, isHidden: state !== 'visible' });
    },
  });
  for (const { type, path } of links.values()) {
    if (type === 'sharedStrings') workbook.strings = await readStrings(parts, path);
    if (type === 'styles') workbook.showings = await readShowings(parts, path);
  }
  return workbook;
}

/** The sheet of this name or position, or else the only one with rows. Hidden ones count only if no other has any. */
export async function chooseSheet(parts: Parts, { sheets }: Workbook, wanted?: string): Promise<Sheet | undefined> {
  if (wanted !== undefined) {
    const names = sheets.map(({ name }) => name);
    const sheet = sheets[findName(names, wanted) ?? Number(wanted) - 1] as Sheet | undefined;
    if (!sheet) throw unknownName('sheet', wanted, names);
    return sheet;
  }
  const filled: Sheet[] = [];
  for (const sheet of sheets) if (sheets.length === 1 || (await hasValues(parts, sheet))) filled.push(sheet);
  const shown = filled.some(({ isHidden }) => !isHidden) ? filled.filter(({ isHidden }) => !isHidden) : filled;
  if (shown.length <= 1) return shown.at(0);
  throw usageError(
    `${parts.name} has several sheets: ${listed(
      shown.map(({ name }) => name),
      30,
    )}`,
    '--sheet names one',
  );
}

async function hasValues(parts: Parts, { path }: Sheet): Promise<boolean> {
  let isFound = false;
  await parts.visit(
    path,
    { open: (name) => (isFound ||= name === 'v' || name === 'is'), isDone: () => isFound },
    Infinity,
  );
  return isFound;
}

async function readStrings(parts: Parts, path: string): Promise<string[]> {
  const strings: string[] = [];
  const rich = new RichText();
  const close = (name: string, text: string): unknown =>
    name === 'si' ? strings.push(rich.take()) : rich.close(name, text);
  await parts.visit(path, { open: (name) => rich.open(name), close }, LIMITS.workbookTextBytes);
  return strings;
}

async function readShowings(parts: Parts, path: string): Promise<Showing[]> {
  const codes = new Map<number, string>();
  const showings: Showing[] = [];
  let list = '';
  await parts.visit(path, {
    open(name, attributes) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) list = name;
      const { numFmtId = 0, formatCode = '' } = name === 'numFmt' || name === 'xf' ? attributes() : {};
      if (name === 'numFmt' && list === 'numFmts') codes.set(Number(numFmtId), decoded(formatCode));
      if (name === 'xf' && list === 'cellXfs') showings.push(showingOf(Number(numFmtId), codes.get(Number(numFmtId))));
    },
  });
  return showings;
}
