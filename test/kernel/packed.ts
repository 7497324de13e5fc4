import { pack } from '../../src/columns/texts/spans.js';
import { Texts } from '../../src/columns/texts/texts.js';

/** A column with nothing between its cells, so that a loop that looks past one finds the next. */
export const packed = (cells) => Texts.ofSpans(pack(Texts.of(cells).spans()).spans);
