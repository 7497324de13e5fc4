import { absolute, add, multiply, round } from '../../columns/numbers/arithmetic.js';
import { floorTo, remainder } from '../../columns/numbers/remainders.js';
import type { Rounding } from '../../scalars/decimal.js';
import { usageError } from '../../base/errors.js';
import { divide } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { constantAt, type Operation, type QueryFunction } from './contract.js';
import { TIME_BIN } from './periods.js';
import { POWER } from './powers.js';

function binary(operate: (a: Numbers, b: Numbers) => Numbers): Operation {
  return { create: () => (args: Numbers[]) => operate(args[0], args[1]) };
}

/** A number of up to 15 digits is its double's shortest decimal, so dividing it by 10, 100… only moves its point. */
const division: Operation = {
  create(site) {
    const places = /^1(0{1,9})$/.exec(constantAt(site, 1) ?? '')?.[1].length;
    return ([a, b]: Numbers[]) =>
      places && a.isShort && a.scale <= 12 && areBrief(a.units) ? new Numbers(a.units, a.scale + places) : divide(a, b);
  },
};

function areBrief(units: Float64Array): boolean {
  for (let row = 0; row < units.length; row++) if (Math.abs(units[row]) >= 1e15) return false;
  return true;
}

export const ARITHMETIC: Record<string, Operation> = {
  '+': { ...binary(add), isLight: true },
  '-': { ...binary((a, b) => add(a, b, -1)), isLight: true },
  '*': { ...binary(multiply), isLight: true },
  '/': division,
  '%': binary(remainder),
  '^': POWER,
};

function rounding(name: string, help: string, mode: Rounding): QueryFunction {
  return {
    usage: `${name}(x), ${name}(x, places)`,
    help,
    parameters: ['number', 'constant number'],
    fewest: 1,
    keepsAddends: true,
    returns: 'number',
    create(site) {
      const places = Number(constantAt(site, 1) ?? 0);
      if (!Number.isInteger(places) || Math.abs(places) > 200)
        throw usageError('places must be a whole number within ±200');
      return (args: Numbers[]) => round(args[0], places, mode);
    },
  };
}

export const MATH: Record<string, QueryFunction> = {
  abs: {
    usage: 'abs(x)',
    help: 'the number without its sign',
    parameters: ['number'],
    keepsAddends: true,
    returns: 'number',
    create: () => (args: Numbers[]) => absolute(args[0]),
  },
  round: rounding('round', 'rounded half away from zero', 'half-away'),
  floor: rounding('floor', 'rounded down', 'floor'),
  ceil: rounding('ceil', 'rounded up', 'ceil'),
  bin: {
    usage: 'bin(x, width), bin(date, "5m")',
    help: 'the start of the bucket that a number or a time falls in; units are s, m, h, d and w',
    parameters: ['number', 'constant number'],
    returns: 'number',
    bind: ([, width], { apply }) => (width.type === 'text' ? apply('time bin', TIME_BIN) : apply('bin')),
    create(site) {
      if (!(Number(constantAt(site, 1)) > 0)) throw usageError('the width of a bin must be above 0');
      return (args: Numbers[]) => floorTo(args[0], args[1]);
    },
  },
};
