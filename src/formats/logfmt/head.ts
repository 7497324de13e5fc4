import { LIMITS } from '../../base/limits.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { LinesLayout } from '../linewise/layout.js';
import { OpenHead, type Members } from '../text/open-head.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import { pairsOf } from './pairs.js';
import { LogfmtScanner } from './scanner.js';

export class LogfmtHead extends OpenHead<LinesLayout> {
  protected membersIn(records: Texts): Members {
    const pairs = records.strings().flatMap((line) => pairsOf(line));
    const names = [...new Set(pairs.map(([key]) => key))].slice(0, LIMITS.columns);
    const withDigits = new Set(pairs.flatMap(([key, value]) => (/\d/.test(value) ? key : [])));
    return { names, withDigits: names.filter((name) => withDigits.has(name)) };
  }

  protected scannerOf(names: readonly string[]): Scanner {
    return new LogfmtScanner(this.layout, names, HEAD_ROOM);
  }
}
