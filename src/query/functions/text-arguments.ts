// What every function of text does with its arguments: it sees them in one form, and is missing where they are.
import { choose, missingIn } from '../../columns/rows/choices.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Truths } from '../../columns/truths.js';
import type { Vector } from '../../columns/vector.js';
import { TEXT_FORMS } from '../../kernel/text-forms.js';
import type { Site } from './contract.js';

/** The form in which texts are compared and searched. */
export function matchedForm({ ignoresCase }: Site): TextForm {
  return ignoresCase ? TextForm.Folded : TextForm.Composed;
}

/** Brings those arguments that are text to `form`, and a constant only once. */
export function argumentsIn<T extends Vector[]>({ expr }: Site, form: TextForm): (args: T) => T {
  const constants = expr.args.map((arg) => (arg.op === 'constant' ? TEXT_FORMS[form](arg.text) : undefined));
  const formed = (arg: Vector, index: number): Vector => {
    if (arg.type !== 'text') return arg;
    return constants[index] === undefined ? inForm(arg, form) : Texts.filled(arg.length, constants[index]);
  };
  return (args) => args.map(formed) as T;
}

/** Whether each of the arguments that can be missing is. A constant never is, not even the empty text. */
export function missingArguments({ expr }: Site, args: Vector[]): Truths[] {
  return args.filter((_, index) => expr.args[index].op !== 'constant').map(missingIn);
}

export function textTest(site: Site, test: (...args: Texts[]) => Truths): (args: Texts[]) => Truths {
  const formed = argumentsIn<Texts[]>(site, matchedForm(site));
  return (args) => missingArguments(site, args).reduce((truths, gaps) => truths.unless(gaps), test(...formed(args)));
}

/** `compute` must itself give nothing for an empty first argument. */
export function textFunction<T extends Vector[]>(site: Site, compute: (...args: T) => Texts): (args: T) => Texts {
  const formed = argumentsIn<T>(site, TextForm.Composed);
  return (args) =>
    args
      .filter((_, index) => index > 0 && site.expr.args[index].op !== 'constant')
      .reduce<Texts>((texts, arg) => emptiedWhere(missingIn(arg), texts), compute(...formed(args)));
}

export function emptiedWhere(condition: Truths, texts: Texts): Texts {
  return choose(condition, Texts.filled(texts.length, ''), texts) as Texts;
}
