import type { DateOrder } from './date-text.js';
import type { MarkRule } from './number-text.js';

/** How a column's text is read as numbers and dates: by the flags, or else by its input's head. It is plain data. */
export interface ReadingRules {
  mark?: MarkRule;
  /** Whether other inputs show the other mark. A text in a result no longer says which it came from. */
  hasTwoMarks?: boolean;
  /** Whether a cell may be a list, a version or a code, though it reads as a number with a decimal comma. */
  mayBeCodes?: boolean;
  /** Whether only other columns show its decimal comma, and none of its cells has been seen. `52.520` is then in doubt. */
  borrowsComma?: boolean;
  /** Whether the head has nothing but markers such as `NA`. Those are read as among numbers, but dates may follow. */
  hasOnlyMarkers?: boolean;
  order?: DateOrder;
  /** Whether the cells are labels such as `2024-03`: text by their kind, and yet ranked as dates. */
  hasLabels?: boolean;
  /** From `--na`. Without them, the usual markers mean missing. */
  markers?: string[];
}

/** What a cell is read as. Text has only markers. */
export type RuledType = 'number' | 'date' | 'text';

/** Whether a mark or an order is settled. */
export function isShown({ mark, order }: ReadingRules): boolean {
  return mark === 'point' || mark === 'comma' || order !== undefined;
}

/** One input's rules for a column, as they stand for all these inputs. */
export function besideOthers(own: ReadingRules, others: readonly ReadingRules[]): ReadingRules {
  const all = [own, ...others];
  const shows = (wanted: MarkRule): boolean => all.some(({ mark, hasTwoMarks }) => hasTwoMarks || mark === wanted);
  return shows('point') && shows('comma') ? { ...own, hasTwoMarks: true } : own;
}
