// The values at a path inside cells. Results are in scratch memory.
import { Presence } from '../../kernel/bindings.generated.js';
import { asArrays, itemsOf, membersOf, partsOf, type Members } from './items.js';
import type { PathStep } from './paths.js';
import type { Texts } from '../texts/texts.js';

export { Presence };

/** The ways to cut a path double with each step, so only its last few are tried as one name. */
const MAX_DOTTED_STEPS = 5;

/** Each row's value at a path. As in a record, `a.b` may also be one member that has a dot in its name. `own` is the first step. */
export function membersAt(cells: Texts, path: readonly (string | number)[], own = membersOf(cells, path[0])): Members {
  const [first, ...rest] = path;
  if (rest.length === 0) return own;
  const inner = membersAt(own.values, rest);
  if (own.presences.includes(Presence.Twice)) {
    own.presences.forEach((presence, row) => presence === Presence.Twice && (inner.presences[row] = presence));
  }
  const mayBeDotted =
    typeof first === 'string' && typeof rest[0] === 'string' && inner.presences.includes(Presence.Absent);
  return mayBeDotted && rest.length < MAX_DOTTED_STEPS
    ? filledFrom(inner, membersAt(cells, [`${first}.${rest[0]}`, ...rest.slice(1)]))
    : inner;
}

function filledFrom(members: Members, others: Members): Members {
  const [spans, otherSpans] = [members, others].map(({ values }) => values.spans());
  for (let row = 0; row < members.presences.length; row++) {
    if (members.presences[row] !== Presence.Absent) continue;
    members.presences[row] = others.presences[row];
    members.values.types![row] = others.values.types![row];
    spans[2 * row] = otherSpans[2 * row];
    spans[2 * row + 1] = otherSpans[2 * row + 1];
  }
  return members;
}

/** All the values at a path, which may be more than the rows. What does not fit the path is missing. */
export function valuesAt(cells: Texts, path: readonly PathStep[] = []): Texts {
  const each = path.findIndex((step) => typeof step === 'object');
  const labels = path.slice(0, each < 0 ? undefined : each) as (string | number)[];
  const lists = labels.length > 0 ? membersAt(cells, labels).values : cells;
  if (each < 0) return lists;
  const { separator } = path[each] as { separator?: string };
  const { values } = separator === undefined ? itemsOf(asArrays(lists).arrays) : partsOf(lists, separator);
  return valuesAt(values, path.slice(each + 1));
}
