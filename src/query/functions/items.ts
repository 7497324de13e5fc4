// Operations on JSON arrays and objects. That for `contains` is handed what the text function gave, and then that
// function's arguments, and answers afresh for the rows that hold one.
import type { Fault } from '../../base/errors.js';
import { isJsonNumber } from '../../base/text.js';
import { quoted } from '../../base/wording.js';
import { jsonOf } from '../../columns/json/cells.js';
import { asArrays, countsOfItems, itemsOf, nestedRows } from '../../columns/json/items.js';
import { compare } from '../../columns/numbers/arithmetic.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { parseNumbers } from '../../columns/reading/parse.js';
import { gatherIntegers, offsetBy, rowsWithByte } from '../../columns/rows/selection.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { lengthsOf } from '../../columns/texts/operations.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../columns/truths.js';
import { trueRows } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import { Markers } from '../../scalars/markers.js';
import { call } from '../expr.js';
import { exprText } from '../expr-text.js';
import { COMPARISONS } from './comparisons.js';
import { constantAt, type Operation } from './contract.js';

function countItems([cells]: Texts[]): Numbers {
  const rows = nestedRows(cells);
  if (rows.length === cells.length) return new Numbers(offsetBy(0, countsOfItems(cells)));
  const lengths = lengthsOf(inForm(cells, TextForm.Composed));
  const counts = countsOfItems(cells.take(rows));
  for (let i = 0; i < rows.length; i++) lengths.units[rows[i]] = counts[i];
  return lengths;
}

const hasItem: Operation = {
  create(site) {
    const isEqual = COMPARISONS['='].create({ ...site, expr: call('=', 'condition', ...site.expr.args.slice(1)) });
    const constant = site.expr.args[2].op === 'constant' ? constantAt(site, 2) : undefined;
    const mayBeNumber = constant === undefined || isJsonNumber(constant);
    return (args, doubts) => {
      const [found, cells, wanted] = args as [Truths, Texts, Texts];
      const rows = nestedRows(cells);
      if (rows.length === 0) return found;
      const { values: items, parents } = itemsOf(cells.take(rows));
      const owners = gatherIntegers(rows, parents);
      const sought = wanted.take(owners);
      const byText = isEqual([items, sought], doubts) as Truths;
      const matches = (mayBeNumber ? withEqualNumbers(byText, items, sought) : byText).values;
      const values = found.values.slice();
      for (const row of rows) if (values[row] !== UNKNOWN) values[row] = FALSE;
      for (let item = matches.indexOf(TRUE); item >= 0; item = matches.indexOf(TRUE, item + 1))
        values[owners[item]] = TRUE;
      for (const item of nestedRows(items)) {
        const row = owners[item];
        if (values[row] !== FALSE || /^[[{]/.test(sought.at(item))) continue;
        doubts.push({ row, fault: holdsOthers(exprText(site.expr.args[1]), items.at(item)) });
        values[row] = UNKNOWN;
      }
      return new Truths(values);
    };
  },
};

/** No text equals an array or an object, though it may be inside one. */
function holdsOthers(list: string, item: string): Fault {
  const [what, path] = item.startsWith('{') ? ['an object', '[].NAME'] : ['an array', '[][]'];
  const hint = `${list}${path} = 'text' picks elements, and contains(text(${list}), 'text') searches all that is written`;
  return { reason: `${list} has ${what} as an item, which equals no text`, hint, isFatal: true };
}

/** An item that is a JSON number matches any spelling of that number. */
function withEqualNumbers(byText: Truths, items: Texts, sought: Texts): Truths {
  const rows = rowsWithByte(items.types!, CellType.Number, range(0, items.length));
  if (rows.length === 0) return byText;
  const [left, right] = [items, sought].map((side) => parseNumbers(side.take(rows), 'point').vector);
  const equal = trueRows(compare(left, right, [FALSE, TRUE, FALSE]), range(0, rows.length));
  return byText.or(Truths.ofRows(gatherIntegers(rows, equal), items.length));
}

/** Cells that spell JSON arrays, typed as such. Another text would be taken by its characters, and so is refused. */
const toArrays: Operation = {
  create({ expr }) {
    const [name, markers] = [exprText(expr.args[0]), new Markers()];
    const hint = `text(${name}) takes every cell as text`;
    return ([cells]: Texts[], doubts) => {
      const { arrays, others } = asArrays(cells);
      for (const row of others.filter((other) => !markers.has(cells.at(other)))) {
        const reason = `${quoted(cells.at(row))} is no JSON array, as the first cells of ${name} are`;
        doubts.push({ row, fault: { reason, hint, maybeSound: true } });
      }
      return arrays.typed(CellType.Json);
    };
  },
};

/** After the records come the names of members to add, each followed by its cells. */
function withMembers([records, ...members]: Texts[]): Texts {
  return records.patched(range(0, records.length), (row) => {
    const tokens = members.map((cells) => jsonOf(cells.at(row), cells.typeAt(row)));
    const added = tokens.map((token, index) => (index % 2 === 0 ? `,${token}` : `:${token}`)).join('');
    const record = records.at(row).trimEnd();
    return /^\{\s*\}$/.test(record) ? `{${added.slice(1)}}` : `${record.slice(0, -1)}${added}}`;
  });
}

export const ITEMS: Record<string, Operation> = {
  'to arrays': toArrays,
  'count items': { create: () => countItems },
  'has item': hasItem,
  'with members': { create: () => withMembers },
};
