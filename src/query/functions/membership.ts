// `x in (…)`, as one look-up however long the list is. The members are constants of the subject's type.
import { missingIn } from '../../columns/rows/choices.js';
import { DateSet } from '../../columns/dates/date-set.js';
import type { Dates } from '../../columns/dates/dates.js';
import { toDoubles } from '../../columns/numbers/doubles.js';
import { MemberSet } from '../../columns/member-set.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { printNumbers } from '../../columns/numbers/print.js';
import { takeRows } from '../../columns/rows/stacking.js';
import { inForm } from '../../columns/texts/forms.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Truths } from '../../columns/truths.js';
import { trueRows, type Vector } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import { TEXT_FORMS } from '../../kernel/text-forms.js';
import { readIsoDate } from '../../scalars/date-text.js';
import type { ConstantExpr, Expr } from '../expr.js';
import type { Operation, Site } from './contract.js';
import { matchedForm } from './text-arguments.js';
import { zoneOf } from './zones.js';

type LookUp = { lookUp(subject: Vector): Truths }['lookUp'];

/** Two decimals of up to so many digits are equal if their doubles are. */
const DISTINCT_DIGITS = 15;
const DISTINCT_UNITS = 1e15;

export const AMONG: Operation = {
  takes: 1,
  create(site) {
    const lookUp = lookUpFor(site);
    return ([subject]) => lookUp(subject).unless(missingIn(subject));
  },
};

function lookUpFor(site: Site): LookUp {
  const [{ type }, ...members] = site.expr.args;
  const texts = members.map(textOf);
  if (type === 'text') return amongTexts(texts, site);
  return type === 'number' ? amongNumbers(texts) : amongDates(texts, members[0]);
}

/** A date may be within the call that moves it to the zone. */
function textOf(member: Expr): string {
  return member.op === 'call' ? textOf(member.args[0]) : (member as ConstantExpr).text;
}

function amongTexts(members: string[], site: Site): LookUp {
  const form = matchedForm(site);
  const set = new MemberSet(members.map(TEXT_FORMS[form]));
  return (texts: Texts) => set.has(inForm(texts, form));
}

function amongNumbers(members: string[]): LookUp {
  const set = new MemberSet(Float64Array.from(members, Number));
  const exactly = new MemberSet(members);
  const areBrief = members.every((member) => member.replace(/\D/g, '').length <= DISTINCT_DIGITS);
  return (numbers: Numbers) => {
    const truths = set.has(toDoubles(numbers));
    const found = trueRows(truths, range(0, numbers.length));
    if (areBrief && found.every((row) => Math.abs(numbers.units[row]) < DISTINCT_UNITS)) return truths;
    const { values } = exactly.has(printNumbers(takeRows(numbers, found) as Numbers));
    found.forEach((row, index) => (truths.values[row] = values[index]));
    return truths;
  };
}

function amongDates(texts: string[], example: Expr): LookUp {
  const zone = zoneOf(example);
  const set = new DateSet(texts.map((text) => readIsoDate(text)!).map((moment) => zone?.moved(moment) ?? moment));
  return (dates: Dates) => set.has(dates);
}
