import type { Command } from 'commander';
import { CombinerFailure, combinerOf } from '../../aggregates/custom/combiner.js';
import { LawChecker, type Violation } from '../../aggregates/custom/laws.js';
import { loadCombiners } from '../../aggregates/custom/load.js';
import { customAggregate } from '../../aggregates/custom/state.js';
import { withBuiltIns } from '../../aggregates/registry.js';
import { combine, release } from '../../runtime/reading/combine.js';
import { Result } from '../../runtime/finishing/result.js';
import { dataError, usageError } from '../../base/errors.js';
import { unknownName } from '../../columns/schema.js';
import { visible } from '../../base/text.js';
import { counted, shortened } from '../../base/wording.js';
import { newCommand, refuseTerminalInput } from '../command.js';
import { listenerFor, progress } from '../listener.js';
import { addOptions, type Options } from '../options.js';
import { writeOut } from '../terminal.js';

const OPENING = `Example:
  kagg verify best --aggregator aggregates.mjs -k name -v score grades.csv

Runs a custom aggregate over a sample of your data under many splits, and exits
with 1 if its answer depends on the split.`;

const SAMPLE = { keys: 100, valuesPerKey: 40 };

/** Stands in for the aggregate, to collect the very values that it would be handed. */
const SAMPLER = combinerOf({
  zeroValue: [],
  seqOp: (values: unknown[], value: unknown) => (values.length < SAMPLE.valuesPerKey ? [...values, value] : values),
  combOp: (left: unknown[], right: unknown[]) => [...left, ...right].slice(0, SAMPLE.valuesPerKey),
})!;

export function verifyCommand(): Command {
  const command = newCommand('kagg verify', 'NAME --aggregator FILE [options] [FILE...]', OPENING);
  return addOptions(command, ['Query', 'Input', '--quiet'], ['--rows', '--rejects'])
    .arguments('<name> [files...]')
    .action(verify);
}

async function verify(name: string, files: string[], options: Options): Promise<void> {
  if (options.aggregator === undefined) throw usageError('verify needs --aggregator FILE');
  const combiners = await loadCombiners(options.aggregator);
  const combiner = combiners.get(name);
  if (!combiner) throw unknownName('custom aggregate', name, [...combiners.keys()]);
  refuseTerminalInput(files);

  const samples = await sampleValues(name, files, options);
  if (samples.length === 0) throw dataError({ reason: `there are no values to try ${name} on` });
  const checker = new LawChecker(combiner);
  // Keys with one value each would leave nothing to split, so all values are tried as one key too.
  const violation = check(name, () => checker.check([...samples, samples.flat().slice(0, SAMPLE.valuesPerKey)]));
  progress.stop();
  if (violation) {
    const lines = violation.lines.map((line) => `  ${visible(shortened(line, 400))}\n`);
    writeOut(`${name}: ${violation.law}\n${lines.join('')}`);
    process.exitCode = 1;
  } else {
    const tried = `${counted(checker.cases, 'split')} of ${counted(samples.flat().length, 'value')}`;
    writeOut(`${name}: the laws hold in ${tried} from ${counted(samples.length, 'key')}\n`);
  }
}

async function sampleValues(name: string, files: string[], options: Options): Promise<unknown[][]> {
  const registry = withBuiltIns([[name, customAggregate(name, SAMPLER)]]);
  const request = { ...options, aggregates: name, files, dropEmpty: true, limit: SAMPLE.keys, threads: 1 };
  const combined = await combine(request, listenerFor(options, files), { registry });
  try {
    const { rows } = await (await Result.of(combined)).grid();
    return rows.map((row) => JSON.parse(row[row.length - 1].text) as unknown[]).filter((values) => values.length > 0);
  } finally {
    await release(combined);
  }
}

function check(name: string, run: () => Violation | undefined): Violation | undefined {
  try {
    return run();
  } catch (error) {
    throw error instanceof CombinerFailure
      ? dataError({ reason: `aggregate "${name}": ${error.step} failed: ${error.message}` })
      : error;
  }
}
