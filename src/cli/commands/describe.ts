import type { Command } from 'commander';
import { MAX_COUPONS } from '../../aggregates/states/hyperloglog.js';
import type { Head } from '../../formats/contract.js';
import { listPathsOf, type ListPath } from '../../formats/list-paths.js';
import { combine, release } from '../../runtime/reading/combine.js';
import type { Listener } from '../../runtime/request.js';
import { Result } from '../../runtime/finishing/result.js';
import { HEAD_BYTES } from '../../storage/sources/options.js';
import type { Cell, Grid, Heading, Row } from '../../columns/grid.js';
import { CellType } from '../../columns/texts/texts.js';
import { describePlan, FACTS, type Described } from '../../query/describe-plan.js';
import type { Plan } from '../../query/plan.js';
import type { Schema } from '../../columns/schema.js';
import { counted, grouped, quoted } from '../../base/wording.js';
import { newCommand, refuseTerminalInput } from '../command.js';
import { Destination } from '../destination.js';
import { listenerFor } from '../listener.js';
import { addOptions, type Options } from '../options.js';

const OPENING = `Example:
  kagg describe grades.csv

Shows each column's kind, its missing and distinct counts, its range, an example and its position,
and the paths into JSON arrays.`;

const HEADINGS: Heading[] = [
  { name: 'column', role: 'key' },
  { name: 'kind', role: 'other' },
  { name: 'missing', role: 'count' },
  { name: 'distinct', role: 'count' },
  { name: 'min', role: 'other' },
  { name: 'max', role: 'other' },
  { name: 'example', role: 'other' },
  { name: 'position', role: 'count' },
];

export function describeCommand(): Command {
  const command = newCommand('kagg describe', '[options] [FILE...]', OPENING);
  return addOptions(command, ['Input', 'Output', '--partitions', '--threads'], ['--chart', '--decimals'])
    .arguments('[files...]')
    .action(describe);
}

async function describe(files: string[], options: Options): Promise<void> {
  refuseTerminalInput(files);
  const plain = listenerFor(options, files);
  const listener = { ...plain, describe: plain.notify };
  const destination = new Destination(options, listener);
  let columns: Described[] = [];
  let paths: ListPath[] = [];
  const planner = (schema: Schema, head: Head): Plan => {
    paths = listPathsOf(head);
    const described = describePlan(schema);
    columns = described.columns;
    return described.plan;
  };

  const combined = await combine({ ...options, aggregates: '', files }, listener, {
    planner,
    writes: { '--output': options.output },
  });
  try {
    const { isJson, span } = combined.provenance;
    const [answers] = (await (await Result.of(combined)).grid()).rows;
    if (isJson && span > HEAD_BYTES) listener.notify('only the members in the first MiB are listed');
    await destination.writeGrid(gridOf(columns, paths, answers, listener), isJson);
    await combined.rejects?.commit();
  } finally {
    await release(combined);
  }
}

function gridOf(columns: Described[], paths: ListPath[], [rowCount, ...answers]: Row, { notify }: Listener): Grid {
  const text = (value: string): Cell => ({ text: value, type: CellType.Text });
  const number = (value: number): Cell => ({ text: String(value), type: CellType.Number });
  let isEstimated = false;
  const none: Cell = { text: '', type: CellType.Null };
  // Only the head is searched for paths, so they have no counts and no range.
  const pathRow = ({ name, kind, example }: ListPath): Row => [
    text(name),
    text(kind),
    none,
    none,
    none,
    none,
    example,
    none,
  ];
  const rows = columns.flatMap(({ name, kind }, index) => {
    const facts = answers.slice(index * FACTS.length, (index + 1) * FACTS.length);
    const [present, fitting, doubtful, distinct] = facts.map((cell) => Number(cell.text));
    const unfit = counted(present - fitting, 'cell does', 'cells do');
    const advice = doubtful > 0 ? `; with ${kind === 'date' ? '--dates' : '--decimal'} it may show its range` : '';
    if (fitting < present) notify(`column ${quoted(name)}: ${unfit} not read as a ${kind}${advice}`);
    const [least, most, example] = facts.slice(FACTS.indexOf('min'));
    const range = doubtful > 0 ? [none, none] : [least, most];
    isEstimated ||= distinct > MAX_COUPONS;
    const counts = [Number(rowCount.text) - present, Math.min(distinct, present)].map(number);
    const own = [text(name), text(kind), ...counts, ...range, example, number(index + 1)];
    return [own, ...paths.filter(({ column }) => column === name).map(pathRow)];
  });
  const estimates = isEstimated ? `; distinct counts above ${grouped(MAX_COUPONS)} are within about 1%` : '';
  notify(counted(Number(rowCount.text), 'row') + estimates);
  return { headings: HEADINGS, rows };
}
