import { isJsonNumber } from '../../base/text.js';
import { CellType } from '../texts/texts.js';

/** Whether a cell is written in JSON as a string, or as it is. */
export function isJsonString(text: string, type: number): boolean {
  return type === CellType.Text || (type === CellType.Loose && text !== '' && !isJsonNumber(text));
}

/** One cell as JSON. */
export function jsonOf(text: string, type: number): string {
  return isJsonString(text, type) ? JSON.stringify(text) : text || 'null';
}
