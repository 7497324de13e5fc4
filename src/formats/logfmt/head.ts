import { LIMITS } from '../../base/limits.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { LinesLayout } from '../linewise/layout.js';
import { OpenHead } from '../text/open-head.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import { pairsOf } from './pairs.js';
import { LogfmtScanner } from './scanner.js';

export class LogfmtHead extends OpenHead<LinesLayout> {
  protected namesIn(records: Texts): string[] {
    const keys = records.strings().flatMap((line) => pairsOf(line).map(([key]) => key));
    return [...new Set(keys)].slice(0, LIMITS.columns);
  }

  protected scannerOf(names: readonly string[]): Scanner {
    return new LogfmtScanner(this.layout, names, HEAD_ROOM);
  }
}
