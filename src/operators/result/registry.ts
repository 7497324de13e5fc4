import { alongAxis } from './along-axis.js';
import { sample } from './bounds.js';
import { clockLabels } from './clock-labels.js';
import type { Operator, Survey } from './contract.js';
import { dottedMonths, lateDates } from './hidden-dates.js';
import { shortMonths } from './short-months.js';
import { extent, fill } from './fill.js';
import { limit } from './limit.js';
import { periodLabels } from './period-labels.js';
import { pivot, pivotValues } from './pivot.js';
import { measures, print } from './print.js';
import { recordPaths, spreadRecords } from './records.js';
import { select } from './select.js';
import { share, shareOfAll, sumOfAll } from './share.js';
import { sharedForms, versions } from './sort-keys.js';
import { subtotals } from './totals.js';
import { windows } from './window.js';

const OPERATORS = {
  fill,
  share,
  shareOfAll,
  windows,
  alongAxis,
  select,
  limit,
  pivot,
  subtotals,
  spreadRecords,
  print,
};
const SURVEYS = {
  extent,
  sumOfAll,
  sharedForms,
  versions,
  periodLabels,
  clockLabels,
  dottedMonths,
  shortMonths,
  lateDates,
  pivotValues,
  recordPaths,
  measures,
  sample,
};

export type OperatorName = keyof typeof OPERATORS;
export type SurveyName = keyof typeof SURVEYS;
export type OperatorSettings<Name extends OperatorName> = Parameters<(typeof OPERATORS)[Name]['start']>[0];
export type SurveySettings<Name extends SurveyName> = Parameters<(typeof SURVEYS)[Name]['of']>[1];
export type SummaryOf<Name extends SurveyName> = ReturnType<(typeof SURVEYS)[Name]['of']>;

/** One use of an operator or a survey, as plain data. Whoever makes it sees that the settings fit the name. */
export interface Step<Name> {
  name: Name;
  settings: unknown;
}

export function operatorNamed(name: OperatorName): Operator<unknown> {
  return OPERATORS[name];
}

export function surveyNamed(name: SurveyName): Survey<unknown, unknown> {
  return SURVEYS[name] as Survey<unknown, unknown>;
}
