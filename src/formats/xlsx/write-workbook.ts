// A workbook of one sheet, which is zipped as its rows come.
import { Readable } from 'node:stream';
import { inGroups } from '../../base/arrays.js';
import { dataError } from '../../base/errors.js';
import { counted, grouped } from '../../base/wording.js';
import { decodeRows } from '../../columns/grid.js';
import { CELLS } from '../writers.js';
import type { Chunk, Printable, WriteOptions } from '../writing.js';
import { SHEET } from './sheet-limits.js';
import { SheetWriter } from './write-sheet.js';
import type { Extent } from './writer.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const OFFICE = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
/** The same result gives the same bytes, at any time and in any zone. */
const ENTRY = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true, compressionLevel: 2 };
const CELLS_AT_ONCE = 1000;

const override = (part: string, type: string): string =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

const relationships = (...links: [type: string, target: string][]): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
  links
    .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${OFFICE}/${type}" Target="${target}"/>`)
    .join('') +
  '</Relationships>';

const FIXED_PARTS = {
  '[Content_Types].xml':
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    '<Default Extension="xml" ContentType="application/xml"/>' +
    `${override('workbook', 'sheet.main')}${override('worksheets/sheet1', 'worksheet')}${override('styles', 'styles')}</Types>`,
  '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
  'xl/_rels/workbook.xml.rels': relationships(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml']),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${OFFICE}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
};

export async function* workbookOf(rows: Printable, { hasHeader, notify }: WriteOptions): AsyncGenerator<Chunk> {
  const { headings } = rows;
  const extent = (await rows.measure<Extent>({ writer: 'xlsx', headings, settings: undefined })) ?? {
    rows: 0,
    widths: [],
  };
  refuseBeyond(extent.rows + Number(hasHeader), SHEET.rows, 'row');
  refuseBeyond(headings.length, SHEET.columns, 'column');

  const sheet = new SheetWriter(headings);
  async function* worksheet(): AsyncGenerator<string> {
    yield `${DECLARATION}<worksheet ${MAIN}>${sheet.opening(extent, hasHeader)}`;
    for await (const chunk of rows.lines({ writer: CELLS, headings, settings: undefined })) {
      for (const some of inGroups(decodeRows(chunk, headings.length), (row) => row.length, CELLS_AT_ONCE))
        yield sheet.rows(some);
    }
    yield '</sheetData></worksheet>';
  }

  const zip = new (await import('yazl')).default.ZipFile();
  const output = zip.outputStream as Readable;
  const add = (path: string, content: Iterable<string> | AsyncIterable<string>): void => {
    const stream = Readable.from(content, { objectMode: false }).on('error', (error) => output.destroy(error));
    zip.addReadStream(stream, path, ENTRY);
  };
  // A part is not begun before the last has ended, so the styles are those that the rows have used.
  function* styles(): Generator<string> {
    yield `${DECLARATION}<styleSheet ${MAIN}>${sheet.styles()}</styleSheet>`;
  }
  for (const [path, xml] of Object.entries(FIXED_PARTS)) add(path, [DECLARATION + xml]);
  add('xl/worksheets/sheet1.xml', worksheet());
  add('xl/styles.xml', styles());
  zip.end();
  yield* output as AsyncIterable<Buffer>;
  if (sheet.longNumbers > 0)
    notify(`wrote ${counted(sheet.longNumbers, 'number')} as text, to keep digits that a sheet would lose`);
}

function refuseBeyond(count: number, most: number, noun: string): void {
  if (count <= most) return;
  const reason = `the result has ${counted(count, noun)}, and a sheet holds ${grouped(most)}`;
  throw dataError({ reason, hint: 'a .csv file holds any number' });
}
