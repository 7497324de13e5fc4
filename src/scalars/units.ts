/** Equal for spellings of one unit: `Kg` and `kg`, `day` and `days`, but not `mW` and `MW`, nor `Mbps` and `MBps`. */
export function unitForm(unit: string): string {
  const bare = unit.replace(/\.$/, '');
  const [, prefix, bits] = /^([kmgt]?i?)(b)(?:ps|\/s)$/i.exec(bare) ?? [];
  if (bits) return `${prefix.toLowerCase()}${bits}/s`;
  const folded = bare.length > 3 ? bare.toLowerCase() : bare.replace(/^[mM]|[bB]$|(.)/gsu, foldUnlessKept);
  return folded.replace(/(?<=\p{L}{2})s$/u, '');
}

function foldUnlessKept(letter: string, other?: string): string {
  return other?.toLowerCase() ?? letter;
}
