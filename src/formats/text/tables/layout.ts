import type { TextLayout } from '../layout.js';
import type { Room, Scanner } from '../scanner.js';
import type { TotalsPlan } from './totals.js';

/** A table of text that people make or read, and that may therefore have titles, totals and notes. */
export interface TableLayout extends TextLayout {
  names: string[];
  /** What was decided, and why. These two are complete once the head is vouched for. */
  facts: string[];
  totals?: TotalsPlan;
  /** Whether a repeat of the header may bring rows with it that would pass for data. */
  doubtsRepeats?: boolean;
}

/** How a format finds the cells of a table: of all rows, and of one. */
export interface Tabulation<Own extends TableLayout> {
  scannerOf: (layout: Own, room: Room) => Scanner;
  cellsOf: (row: string, layout: Own) => string[];
}
