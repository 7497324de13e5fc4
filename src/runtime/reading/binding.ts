// How any thread opens an input, and fits it to a query that is already bound.
import { KaggError, usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import { columnAt, findName, indexesOf, spelled, type Column, type Kind } from '../../columns/schema.js';
import type { Context, Head, Input, QueryUse } from '../../formats/contract.js';
import { bindAlike, type Convention } from '../../formats/conventions.js';
import { withFolderColumns } from '../../formats/folder-columns.js';
import { formatOf, openHead } from '../../formats/registry.js';
import type { LentName } from '../../query/rows/catalog.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { inputLine } from '../explain.js';
import { readingsToWatch } from './lent-names.js';

const UNLIKE_INPUTS_HINT =
  'A flag holds for every input: if they differ, --save-state and kagg merge join separate runs';

/** What the query asks of every input. It is plain data. */
export interface Binding {
  readings: ColumnExpr[];
  /** See `elementMembers`. */
  elementMembers: [string, string[]][];
  use?: QueryUse;
  lent: LentName[];
  /** What the first inputs show. */
  common: Convention[];
  /** The columns that the query was bound to, if it looked at them all. */
  names: readonly string[];
  /** Whether one of the first inputs is a table. */
  hasTable: boolean;
  /** Whether anyone listens for how each input is read. */
  describes: boolean;
  /** Whether small files may be read end to end as one, since nothing is asked of each by itself. */
  mayJoin: boolean;
}

/** What must be checked of an input against the others. It is plain data. */
export interface Traits {
  name: string;
  /** The title of its format. */
  title: string;
  isOpen: boolean;
  conventions: Convention[];
  extras: Extra[];
  description?: string;
}

/** A column with values that the query was not bound to. */
export interface Extra {
  name: string;
  kind: Kind;
  /** How many of the first input's columns would come before it. */
  place: number;
}

/** An input and its head. Closing frees both. */
export interface Opened {
  head: Head;
  close(): void;
}

export async function headOf(opening: OpenInput | Promise<OpenInput>, context: Context): Promise<Opened> {
  const open = await opening;
  try {
    const head = withFolderColumns(await openHead(open, context), context.options);
    if (head.isEmpty) context.notify(`${open.name} is empty`);
    const close = (): void => {
      head.free();
      open.close();
    };
    return { head, close };
  } catch (error) {
    open.close();
    throw error;
  }
}

export function bindInput(head: Head, binding: Binding): { input: Input; traits: Traits } {
  const { readings, use, common, names, describes } = binding;
  vouch(head, readings, use);
  if (head.isOpen && binding.hasTable) refuseOtherCase(head, readings);
  const { input, conventions } = bindAlike(head, [...readings, ...readingsToWatch(head, binding.lent)], common);
  const traits: Traits = {
    name: input.name,
    title: formatOf(head.layout).title,
    isOpen: head.isOpen,
    conventions,
    extras: names.length > 0 ? extrasOf(head, names) : [],
    description: describes ? inputLine(input, readings, head.input.compression) : undefined,
  };
  const members = new Map(binding.elementMembers);
  const columns = input.columns.map((column) => ({ ...column, elementMembers: members.get(column.key) }));
  return { input: { ...input, columns }, traits };
}

/** A flag that suits one input would take rows from another that is saved otherwise. */
function vouch(head: Head, readings: ColumnExpr[], use: QueryUse | undefined): void {
  try {
    head.vouch?.(readings, use);
  } catch (error) {
    if (
      !use?.first ||
      !(error instanceof KaggError) ||
      !/--(?:skip|footer|no-header|header-rows)\b/.test(error.problem.hint ?? '')
    )
      throw error;
    throw new KaggError({ ...error.problem, hint: `${error.problem.hint}. ${UNLIKE_INPUTS_HINT}` });
  }
}

/** A table's column is found in any case, but a member is not, and would be missing from every record. */
function refuseOtherCase(head: Head, readings: ColumnExpr[]): void {
  const read = readings.map(({ column }) => column.name);
  for (const name of read.filter((each) => !head.has(each))) {
    const other = head.names().find((own) => own.toLowerCase() === name.toLowerCase() && !read.includes(own));
    if (other === undefined) continue;
    const reason = `${head.input.name} has ${quoted(other)} and not ${quoted(name)}, and in records case counts`;
    throw usageError(reason, `name this input first and write ${spelled(other)}, which a table may have in any case`);
  }
}

function extrasOf(head: Head, known: readonly string[]): Extra[] {
  const isKnown = ({ name, twin = 0 }: Column): boolean =>
    indexesOf(known, name).length > twin || (twin === 0 && !head.isOpen && findName(known, name) !== undefined);
  let place = 0;
  return head.names().flatMap((name, index, names): Extra[] => {
    const column = columnAt(names, index);
    if (isKnown(column)) {
      place = known.indexOf(name) + 1 || place;
      return [];
    }
    const kind = head.kind(column);
    return kind === 'empty' ? [] : [{ name, kind, place: head.isOpen || column.twin ? known.length : place }];
  });
}
