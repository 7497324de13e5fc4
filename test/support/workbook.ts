import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** A cell is a number, a string, null, or an element's attributes and content. */
function cellOf(cell, strings) {
  if (Array.isArray(cell)) return `<x:c ${cell[0]}>${cell[1]}</x:c>`;
  if (typeof cell === 'string') return `<x:c t="s"><x:v>${strings.push(cell) - 1}</x:v></x:c>`;
  return cell === null ? '<x:c/>' : `<x:c><x:v>${cell}</x:v></x:c>`;
}

/** A number that is shown in the format at this index of `formats`. */
export const shown = (format, number) => [`s="${format + 1}"`, `<x:v>${number}</x:v>`];

/** A workbook of sheets by name, in which the strings are shared. A format is a built-in one's id, or a code. */
export function workbookOf(sheets, { formats = [], settings = '', hidden = [], merges = [] } = {}) {
  const zip = new yazl.ZipFile();
  const add = (path, xml) => zip.addBuffer(Buffer.from(xml), path);
  const links = (pairs) =>
    `<Relationships>${pairs.map(([type, path], id) => `<Relationship Id="r${id}" Type="x/${type}" Target="${path}"/>`).join('')}</Relationships>`;
  const names = Object.keys(sheets);
  const strings = [];

  add('[Content_Types].xml', '<Types/>');
  add('_rels/.rels', links([['officeDocument', '/xl/workbook.xml']]));
  const parts = names.map((_, id) => ['worksheet', `sheet${id}.xml`]);
  add('xl/_rels/workbook.xml.rels', links([...parts, ['styles', 'styles.xml'], ['sharedStrings', 'strings.xml']]));
  const list = names.map(
    (name, id) => `<sheet name="${name}" state="${hidden.includes(name) ? 'hidden' : 'visible'}" r:id="r${id}"/>`,
  );
  add('xl/workbook.xml', `<workbook>${settings}<sheets>${list.join('')}</sheets></workbook>`);
  names.forEach((name, id) => {
    const rows = sheets[name].map((row) => `<x:row>${row.map((cell) => cellOf(cell, strings)).join('')}</x:row>`);
    const merged = `<x:mergeCells>${merges.map((range) => `<x:mergeCell ref="${range}"/>`).join('')}</x:mergeCells>`;
    add(`xl/sheet${id}.xml`, `<x:worksheet><x:sheetData>${rows.join('')}</x:sheetData>${merged}</x:worksheet>`);
  });
  const escaped = (text) => text.replace(/[&<"]|\P{ASCII}/gu, (mark) => `&#${mark.codePointAt(0)};`);
  add('xl/strings.xml', `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`);
  const codes = formats.map((code, at) =>
    Number.isInteger(code) ? '' : `<numFmt numFmtId="${164 + at}" formatCode="${escaped(code)}"/>`,
  );
  const styles = [0, ...formats.map((code, at) => (Number.isInteger(code) ? code : 164 + at))].map(
    (id) => `<xf numFmtId="${id}"/>`,
  );
  add(
    'xl/styles.xml',
    `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
  );
  zip.end();
  return buffer(zip.outputStream);
}
