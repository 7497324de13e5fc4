/**
 * Asks TypeScript for a key's canonical form: NFC, and case-folded if asked. Any text will do for a key. It returns 0 if the key is canonical
 * already, and else the address of a span.
 */
export declare function canonicalKey(start: usize, length: usize, foldsCase: bool): usize;
