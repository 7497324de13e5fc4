// Operations that give back their first argument, and doubt the rows in which it would mislead.
import { fitsPattern } from '../../base/text.js';
import { quoted, shortened } from '../../base/wording.js';
import { itemsOf, nestedRows } from '../../columns/json/items.js';
import { MemberSet } from '../../columns/member-set.js';
import { spelledPath } from '../../columns/schema.js';
import { ByteSet } from '../../columns/texts/spans.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import { FALSE, TRUE, type Truths } from '../../columns/truths.js';
import { presentRows, type Vector } from '../../columns/vector.js';
import { heap } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { exprText } from '../expr-text.js';
import { constantAt, type Operation } from './contract.js';

// The rows that these refuse are good ones, so `--skip-bad` must not leave them out.
const isFatal = true;

const scalar: Operation = {
  create({ expr }) {
    const name = exprText(expr.args[0]);
    return ([cells]: Texts[], doubts) => {
      for (const row of nestedRows(cells)) {
        const text = cells.at(row);
        const isArray = text.startsWith('[');
        const reason = `${name} is ${isArray ? 'an array' : 'an object'}, not text: ${shortened(text, 60)}`;
        const inside = isArray
          ? `contains(${name}, x) looks for an item, ${spelledPath(name, '[]')} gives a row for each`
          : `${spelledPath(name, '.NAME')} reads a member`;
        doubts.push({ row, fault: { reason, hint: `${inside}, and text(${name}) is its JSON`, isFatal } });
      }
      return cells;
    };
  },
};

/** After the value come a sum within it and that sum's addends, each followed by its name. */
const wholeSum: Operation = {
  create: (site) => (args, doubts) => {
    const [value, sum] = args;
    if (presentRows(sum, range(0, sum.length)).length === sum.length) return value;
    const places = args.flatMap((_, index) => (index > 0 && index % 2 === 0 ? index : []));
    for (let row = 0; row < sum.length; row++) {
      if (!sum.isMissing(row)) continue;
      const present = places.find((place) => !args[place].isMissing(row));
      const absent = places.find((place) => args[place].isMissing(row));
      if (present === undefined || absent === undefined) continue;
      const blank = constantAt(site, absent + 1)!;
      const given = constantAt(site, present + 1)!;
      const reason = `this row has ${given} but no ${blank}, so the sum would lose it`;
      doubts.push({ row, fault: { reason, hint: lostRowHint(given, blank), isFatal } });
    }
    return value;
  },
};

function lostRowHint(given: string, blank: string): string {
  if (blank.includes('[]') && !given.includes('[]'))
    return `take sum(${given}) and sum(${blank}) apart: together, ${given} counts once for each element`;
  // A default for all of `(a - b) * c` would lose `a` in its turn.
  const asZero = /\(.*[-+].*\)/.test(blank) ? 'coalesce(x, 0) around a column of it' : `coalesce(${blank}, 0)`;
  return `${asZero} counts a blank as zero; sum(… where ${blank} is not missing) passes over the row`;
}

/** A text in which the query has put a decimal mark, the text that it was made from, and that mark. */
const oneMark: Operation = {
  create(site) {
    const mark = constantAt(site, 2);
    const isOther = site.rules.mark === (mark === 'point' ? 'comma' : 'point');
    const marks = new ByteSet(mark === 'point' ? /\./ : /,/);
    const hint = 'a number is read with its own marks, and needs none of them replaced';
    return ([text, before]: Texts[], doubts) => {
      for (const row of isOther ? marks.find(before) : []) {
        const reason = `${quoted(before.at(row))} has a ${mark} for thousands, which would now be taken for decimal`;
        doubts.push({ row, fault: { reason, hint, isFatal } });
      }
      return text;
    };
  },
};

/** A test of equality by text, the same by number, and the cells that are tested. */
const sameSpelling: Operation = {
  create({ expr }) {
    const name = exprText(expr.args[2]);
    const hint = `a number without quotes compares as a number, and text(${name}) as text`;
    return (args: Vector[], doubts) => {
      const [byText, byNumber, cells] = args as [Truths, Truths, Texts];
      for (let row = 0; row < byText.length; row++) {
        if (byNumber.values[row] !== TRUE || byText.values[row] !== FALSE || /^0\d/.test(cells.at(row))) continue;
        const reason = `${name} is ${quoted(cells.at(row))}, which matches as a number but not as text`;
        doubts.push({ row, fault: { reason, hint, isFatal } });
      }
      return byText;
    };
  },
};

/** A column of dollars may have a bare zero. */
const BARE_AMOUNT = /^-?0?\.?0*[1-9][^$]*$/;
const DOLLARS = new ByteSet(/\$/);

/** A column's numbers and its cells, the cells of the `$5` that it is compared with, and that name. */
const noDollars: Operation = {
  create(site) {
    const position = constantAt(site, 3)!;
    const reason = `${position} is a column by its position, but beside dollars it may be an amount`;
    const fault = { reason, hint: `write the amount as ${position.slice(1)}, or the column by its name`, isFatal };
    return (args, doubts) => {
      const [numbers, cells, others] = args as [Vector, Texts, Texts];
      for (const row of DOLLARS.find(cells)) if (BARE_AMOUNT.test(others.at(row))) doubts.push({ row, fault });
      return numbers;
    };
  },
};

const ZERO_FIRST = new ByteSet(undefined, /0/);
const POINT = 0x2e;
/** Two digits may be an hour or a month, which is the same without its zero. */
const CODE = /^0\d{2,}$/;

/** The numbers that will be shown in place of some cells, those cells, and their name. */
const noCode: Operation = {
  takes: 2,
  create(site) {
    const name = constantAt(site, 2)!;
    const hint = `with the number beside it in quotes, ${name} stays as written; number(${name}) drops the zeros`;
    return (args, doubts) => {
      const [numbers, cells] = args as [Vector, Texts];
      const [rows, spans, bytes] = [ZERO_FIRST.find(cells), cells.spans(), heap()];
      for (const row of rows) {
        // A column may be full of `0` and `0.5`, which are passed over before a string is made.
        if (spans[2 * row + 1] < 3 || bytes[spans[2 * row] + 1] === POINT) continue;
        if (!CODE.test(cells.at(row))) continue;
        const reason = `${name} is ${quoted(cells.at(row))}, which would lose its leading zeros as a number`;
        doubts.push({ row, fault: { reason, hint, isFatal } });
      }
      return numbers;
    };
  },
};

/** Cells that must be missing, and the reason and the hint for one that is not. */
const nothing: Operation = {
  takes: 1,
  create(site) {
    const fault = { reason: constantAt(site, 1)!, hint: constantAt(site, 2), isFatal };
    return ([cells], doubts) => {
      for (const row of presentRows(cells, range(0, cells.length))) doubts.push({ row, fault });
      return cells;
    };
  },
};

const OBJECTS = new ByteSet(undefined, /\{/);

/** After the value come the records or some objects in them, a pattern, the path that leads into those objects, and the head's names. */
const knownMembers: Operation = {
  takes: 2,
  create(site) {
    const [pattern, prefix, ...names] = site.expr.args.slice(2).map((_, index) => constantAt(site, index + 2)!);
    const inside = names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
    const known = new MemberSet(['', ...new Set(inside.flatMap((name) => [name, name.split('.')[0]]))]);
    const hint = 'ranges and patterns pick from the first records; name each member instead';
    return (args, doubts) => {
      const [value, objects] = args as [Vector, Texts];
      const rows = OBJECTS.find(objects).filter((row) => prefix === '' || objects.typeAt(row) === CellType.Json);
      const { values: members, parents } = itemsOf(objects.take(rows));
      const { values: isKnown } = known.has(members);
      for (let item = isKnown.indexOf(FALSE); item >= 0; item = isKnown.indexOf(FALSE, item + 1)) {
        const name = prefix + members.at(item);
        if (!fitsPattern(name, pattern)) continue;
        const reason = `${quoted(name)} belongs with the columns picked, but the first records lack it`;
        doubts.push({ row: rows[parents[item]], fault: { reason, hint, isFatal } });
      }
      return value;
    };
  },
};

export const GUARDS: Record<string, Operation> = {
  'to scalar': scalar,
  'to nothing': nothing,
  'to no code': noCode,
  'to no dollars': noDollars,
  'to one mark': oneMark,
  'to whole sum': wholeSum,
  'to known members': knownMembers,
  'same spelling': sameSpelling,
};
