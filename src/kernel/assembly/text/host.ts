/**
 * Writes to `out` the bytes that a character becomes in a `TextForm`, and returns how many there are: seven at most,
 * or 0 if they depend on the characters around it. `ORDERED_MARK` is added for a mark that may change places with another.
 */
export declare function characterInForm(form: u32, codePoint: u32, out: usize): u32;
