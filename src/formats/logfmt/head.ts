import { LIMITS } from '../../base/limits.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { LinesLayout } from '../linewise/layout.js';
import { OpenHead } from '../text/open-head.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import { pairsOf } from './pairs.js';
import { LogfmtScanner } from './scanner.js';

export class LogfmtHead extends OpenHead<LinesLayout> {
  protected namesIn(records: Texts): string[] {
    return keysIn(records, () => true);
  }

  protected namesPassing(records: Texts): string[] {
    return keysIn(records, (value) => /\d[-/.,]|[.,]\d/.test(value));
  }

  protected scannerOf(names: readonly string[]): Scanner {
    return new LogfmtScanner(this.layout, names, HEAD_ROOM);
  }
}

function keysIn(records: Texts, isWanted: (value: string) => boolean): string[] {
  const pairs = records.strings().flatMap((line) => pairsOf(line));
  return [...new Set(pairs.flatMap(([key, value]) => (isWanted(value) ? key : [])))].slice(0, LIMITS.columns);
}
