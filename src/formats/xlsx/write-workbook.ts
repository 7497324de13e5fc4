// A workbook of one sheet, which is zipped as its rows come.
import { Readable } from 'node:stream';
import { counted } from '../../base/wording.js';
import type { Heading } from '../../columns/grid.js';
import type { Chunk, Printable, WriteOptions } from '../writing.js';
import { NO_EXTENT, refuseBeyondSheet, type Extent } from './extent.js';
import { stylesOf } from './styles.js';
import { headerRow, rowNumberer } from './write-rows.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const OFFICE = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
/** The same result gives the same bytes, at any time and in any zone. */
const ENTRY = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true, compressionLevel: 2 };
const WIDTHS = { least: 8, most: 60 };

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
  const extent = (await rows.measure<Extent>({ writer: 'xlsx', headings, settings: undefined })) ?? NO_EXTENT;
  refuseBeyondSheet(extent, headings, hasHeader);

  const zip = new (await import('yazl')).default.ZipFile();
  const output = zip.outputStream as Readable;
  const add = (path: string, content: Iterable<Chunk> | AsyncIterable<Chunk>): void => {
    const stream = Readable.from(content, { objectMode: false }).on('error', (error) => output.destroy(error));
    zip.addReadStream(stream, path, ENTRY);
  };
  for (const [path, xml] of Object.entries(FIXED_PARTS)) add(path, [DECLARATION + xml]);
  add('xl/worksheets/sheet1.xml', worksheetOf(rows, extent, hasHeader && headings.length > 0));
  add('xl/styles.xml', [`${DECLARATION}<styleSheet ${MAIN}>${stylesOf(extent.places)}</styleSheet>`]);
  zip.end();
  yield* output as AsyncIterable<Buffer>;
  if (extent.longNumbers > 0)
    notify(`wrote ${counted(extent.longNumbers, 'number')} as text, to keep digits that a sheet would lose`);
}

async function* worksheetOf(rows: Printable, { widths, places }: Extent, hasHeader: boolean): AsyncGenerator<Chunk> {
  const { headings } = rows;
  const numbered = rowNumberer();
  yield `${DECLARATION}<worksheet ${MAIN}>${layoutOf(headings, widths, hasHeader)}<sheetData>`;
  if (hasHeader) yield numbered(headerRow(headings));
  for await (const chunk of rows.lines({ writer: 'xlsx', headings, settings: { places } })) yield numbered(chunk);
  yield '</sheetData></worksheet>';
}

/** The header stays in view, and each column is as wide as its cells. */
function layoutOf(headings: readonly Heading[], widths: number[], hasHeader: boolean): string {
  if (headings.length === 0) return '';
  const columns = headings.map(({ name }, index) => {
    const width = Math.min(Math.max(name.length, widths.at(index) ?? 0, WIDTHS.least) + 2, WIDTHS.most);
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const pane = hasHeader ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : '';
  return `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews><cols>${columns.join('')}</cols>`;
}
