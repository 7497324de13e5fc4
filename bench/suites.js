import { COMPARISONS } from './comparisons.js';
import { EVERYDAY_COMPARISONS } from './everyday/comparisons.js';
import { EVERYDAY } from './everyday/suite.js';
import { WORKLOADS } from './workloads.js';

export const SUITES = {
  headline: { peers: ['duckdb', 'polars'], workloads: WORKLOADS, comparisons: COMPARISONS },
  everyday: { peers: ['duckdb'], workloads: EVERYDAY, comparisons: EVERYDAY_COMPARISONS },
};

/** A pattern is a suite, a subject or a name, in which `*` stands for anything. */
function matches(pattern, suite, name) {
  const form = new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}(/|$)`);
  return pattern === suite || form.test(name);
}

/** The suites, with the entries that some pattern picks: all of them, if there is no pattern. */
export function pickSuites(patterns) {
  return Object.entries(SUITES).map(([suite, { peers, workloads, comparisons }]) => {
    const isPicked = ([name]) => patterns.length === 0 || patterns.some((pattern) => matches(pattern, suite, name));
    const picked = (entries) => Object.entries(entries).filter(isPicked);
    return { name: suite, peers, workloads: picked(workloads), comparisons: picked(comparisons) };
  });
}

export function isEmpty({ workloads, comparisons }) {
  return workloads.length + comparisons.length === 0;
}
