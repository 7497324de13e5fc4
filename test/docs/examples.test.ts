import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { examplesOf, runExamples } from './run-examples.js';

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];

test.each(pages.filter((page) => examplesOf(page).length > 0))('the examples in %s print what it shows', (page) => {
  expect(runExamples(page)).toEqual(examplesOf(page));
});
