// The styles of a written workbook: plain, bold, and one for each number of places that some cell is to show.
export const BOLD_STYLE = 1;
const FIRST_OWN_FORMAT = 164;

export function styleOfPlaces(count: number, places: readonly number[]): number {
  return BOLD_STYLE + 1 + places.indexOf(count);
}

export function stylesOf(places: readonly number[]): string {
  const list = (name: string, items: string[]): string =>
    items.length > 0 ? `<${name} count="${items.length}">${items.join('')}</${name}>` : '';
  const font = (more: string): string => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;
  const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
  const style = (format: number, fontId = 0): string =>
    `<xf numFmtId="${format}" fontId="${fontId}" fillId="0" borderId="0" applyNumberFormat="1" applyFont="1"/>`;
  const formats = places.map(
    (count, at) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + at}" formatCode="${(0).toFixed(count)}"/>`,
  );
  return [
    list('numFmts', formats),
    list('fonts', [font(''), font('<b/>')]),
    list('fills', [fill('none'), fill('gray125')]),
    list('borders', ['<border><left/><right/><top/><bottom/><diagonal/></border>']),
    list('cellStyleXfs', [style(0)]),
    list('cellXfs', [style(0), style(0, 1), ...formats.map((_, at) => style(FIRST_OWN_FORMAT + at))]),
    list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
  ].join('');
}
