import { Dictionary } from '../../columns/texts/dictionary.js';
import { Texts } from '../../columns/texts/texts.js';

/** Remembers the distinct cells of an operator's columns, so that a text function runs once for each. */
export class Dictionaries {
  private readonly byName = new Map<string, Dictionary>();

  attach(name: string, cells: Texts): Texts {
    if (!this.byName.has(name)) this.byName.set(name, new Dictionary());
    return Texts.ofSpans(cells.spans(), cells.types, this.byName.get(name));
  }

  free(): void {
    for (const dictionary of this.byName.values()) dictionary.free();
  }
}
