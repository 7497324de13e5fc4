// Setting out to read an input takes as long as reading some 100 KB of it, so small files are put end to end.
import { dirname } from 'node:path';
import { KaggError, type Place } from '../../base/errors.js';
import type { Context } from '../../formats/contract.js';
import type { Findings } from '../../formats/findings.js';
import { joinedFormOf } from '../../formats/registry.js';
import { lineCountOf } from '../../formats/text/layout.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { HEAD_BYTES } from '../../storage/sources/options.js';

const LF = Buffer.from('\n');

/** Cuts some files into stretches of one form that together fit a head. Any other file is a stretch by itself. */
export function joinable<File extends { input: OpenInput }>(files: readonly File[], context: Context): File[][] {
  const stretches: File[][] = [];
  let last: { form?: string; bytes: number } = { bytes: 0 };
  for (const file of files) {
    const { name, head } = file.input;
    // A folder such as `day=01` gives its files a column.
    const form = dirname(name).includes('=') ? undefined : joinedFormOf(file.input, context);
    if (form === undefined || form !== last.form || last.bytes + head.length >= HEAD_BYTES) {
      stretches.push([]);
      last = { form, bytes: 0 };
    }
    stretches[stretches.length - 1].push(file);
    last.bytes += head.length + LF.length;
  }
  return stretches;
}

/** Whole inputs as one, which has the name of the first. */
export class JoinedFiles {
  readonly input: OpenInput;

  constructor(private readonly parts: readonly OpenInput[]) {
    const head = Buffer.concat(parts.flatMap(piecesOf));
    this.input = { ...parts[0], head, size: head.length, close: () => undefined };
  }

  /** Gives what has been found its place in the file that has it. */
  relocate({ firstSkipped, currencies }: Findings): void {
    for (const found of firstSkipped ? [firstSkipped, ...currencies] : currencies)
      found.place = this.placeOf(found.place);
  }

  relocated(error: unknown): unknown {
    if (!(error instanceof KaggError) || !error.problem.place) return error;
    return new KaggError({ ...error.problem, place: this.placeOf(error.problem.place) });
  }

  private placeOf(place: Place): Place {
    let { line } = place;
    for (const part of this.parts) {
      // Most places are on the first line, which needs no counting.
      const count = line > 1 ? lineCountOf(Buffer.concat(piecesOf(part))) : 1;
      if (line <= count) return { ...place, file: part.name, line };
      line -= count;
    }
    return place;
  }
}

function piecesOf({ head }: OpenInput): Buffer[] {
  return head.at(-1) === LF[0] ? [head] : [head, LF];
}
