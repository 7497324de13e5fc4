// How many cells of a terminal a text takes.
import { createRequire } from 'node:module';
import type stringWidth from 'string-width';

let measure: typeof stringWidth | undefined;

export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // In the command's CommonJS bundle, a default import of an ES module would be the whole module.
  measure ??= (createRequire(import.meta.url)('string-width') as { default: typeof stringWidth }).default;
  return measure(text);
}

export function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = '';
  for (const { segment } of new Intl.Segmenter('en').segment(text.slice(0, 20 * width))) {
    if (widthOf(kept + segment) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}
