// The way from a cell to the values inside it, as `[].price` spells one.

/** A member's name, an element's index, or each element: of an array, or of a text between separators. */
export type PathStep = string | number | { separator?: string };

/** The steps of a text such as `[].a.b[0]`. */
export function pathOf(text: string): PathStep[] {
  const pieces = text.split(/(?=\.|\[\d{0,9}\](?:[.[]|$))/);
  return pieces.map((piece) => (piece[0] === '.' ? piece.slice(1) : piece === '[]' ? {} : Number(piece.slice(1, -1))));
}

export function pathText(path: readonly PathStep[]): string {
  const textOf = (step: PathStep): string => (typeof step === 'number' ? String(step) : '');
  return path.map((step) => (typeof step === 'string' ? `.${step}` : `[${textOf(step)}]`)).join('');
}
