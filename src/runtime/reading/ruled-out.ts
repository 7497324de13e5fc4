// A file whose folders, such as `day=01`, fail a test of the query is as if it had not been given.
import type { Registry } from '../../aggregates/registry.js';
import { unlessRefused } from '../../base/errors.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import type { Schema } from '../../columns/schema.js';
import { Texts } from '../../columns/texts/texts.js';
import { TRUE, type Truths } from '../../columns/truths.js';
import { ColumnReader } from '../../formats/column-reader.js';
import type { Context } from '../../formats/contract.js';
import { kindOf } from '../../formats/evidence.js';
import { folderBindingOf, folderCellsIn, folderRulesOf } from '../../formats/folder-columns.js';
import { withScratch } from '../../kernel/scratch.js';
import { pickingTests } from '../../query/binding/conditions.js';
import { RowBinder } from '../../query/binding/row-binder.js';
import { Evaluator } from '../../query/evaluator.js';
import { columnsOf, partsOfExpr, type Expr } from '../../query/expr.js';
import { Catalog } from '../../query/rows/catalog.js';
import { Scope } from '../../query/scope.js';
import { leavesOfAst, type Ast } from '../../query/syntax.js';
import { Markers } from '../../scalars/markers.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import type { Found } from '../../storage/sources/folders.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Request } from '../request.js';
import { Inputs } from './inputs.js';

interface Run {
  request: Request;
  registry: Registry;
  context: Context;
  open: (path: string) => Promise<OpenInput>;
}

/** If all fail, the first stays, for the query to be bound to. */
export async function withoutRuledOut(found: Found[], { request, registry, context, open }: Run): Promise<Found[]> {
  if (found.some(({ size }) => size === undefined)) return found;
  // Only a head shows whether a folder's name is also a column of its files, which then goes first.
  const inputs = new Inputs(found, { ...context, notify: () => undefined }, open);
  const first = await inputs.first();
  first.close();
  // In a test, these two mean something else.
  const names = (first.head.folderNames ?? []).filter((name) => name !== 'value' && name !== request.unpivot);

  const folders = new Folders(inputs.paths, names, request);
  const binder = new RowBinder({ catalog: new Catalog(folders), registry, zone: request.tz });
  const tests = pickingTests(request)
    .filter((ast) => namesOnly(names, ast))
    .flatMap((ast) => unlessRefused(() => binder.condition(ast)) ?? [])
    .filter((test) => partsOfExpr(test).every(({ op }) => op === 'call' || op === 'constant' || op === 'column'));
  const failed = new Set(tests.flatMap((test) => withScratch(() => folders.failing(test))));
  return failed.size < found.length ? found.filter((_, index) => !failed.has(index)) : [found[first.index]];
}

function namesOnly(names: readonly string[], ast: Ast): boolean {
  return leavesOfAst(ast).every(
    (leaf) => leaf.kind !== 'name' || names.includes(leaf.name) || /^(true|false)$/i.test(leaf.name),
  );
}

/** A table with a row for each file, and a column for each of these names of folders. */
class Folders implements Schema {
  readonly isOpen = false;
  private readonly rows: Map<string, string>[];

  constructor(
    paths: readonly string[],
    private readonly columns: readonly string[],
    private readonly request: Request,
  ) {
    this.rows = paths.map(folderCellsIn);
  }

  names = (): readonly string[] => this.columns;
  has = (name: string): boolean => this.columns.includes(name);
  holdsJson = (): boolean => false;
  rules = (): ReadingRules => folderRulesOf(this.request);
  kind: Schema['kind'] = ({ name }) => withScratch(() => kindOf(this.cellsOf(name), new Markers(this.request.na)));
  isTruth: Schema['isTruth'] = ({ name }) => this.rows.every((row) => /^(true|false|)$/i.test(row.get(name) ?? ''));

  /** A file that lacks the folder may have the column, so it stays. So does one whose folder cannot be read, to be refused. */
  failing(test: Expr): number[] {
    const { rows, request } = this;
    const scope = new Scope<ColumnExpr>({
      length: rows.length,
      read: (leaf, doubts) => {
        const reader = new ColumnReader(folderBindingOf(leaf.column.name, request), request.na);
        return reader.read(this.cellsOf(leaf.column.name), leaf, doubts);
      },
    });
    const { value, doubts } = scope.outcome<Truths>(
      new Evaluator(request.ignoreCase ?? false, this.rules).compile(test),
    );
    const doubted = new Set(doubts.map(({ row }) => row));
    const read = columnsOf(test).map(({ column }) => column.name);
    const isJudged = (row: number): boolean => !doubted.has(row) && read.every((name) => rows[row].has(name));
    return [...rows.keys()].filter((row) => value.values[row] !== TRUE && isJudged(row));
  }

  private cellsOf(name: string): Texts {
    return Texts.of(this.rows.map((row) => row.get(name) ?? ''));
  }
}
