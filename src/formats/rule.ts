/** One way to settle a guess about an input: the evidence that it needs, in code and in words, and what follows. */
export interface Rule<Evidence, Verdict> {
  verdict: Verdict;
  /** The rule's name. It reads as a clause, since `describe`, `--explain` and refusals show it. */
  because: string;
  holds: (evidence: Evidence) => boolean;
}

export type Decision<Verdict> = Omit<Rule<never, Verdict>, 'holds'>;

/** The first rule that holds decides. */
export function decide<Evidence, Verdict>(
  rules: readonly Rule<Evidence, Verdict>[],
  evidence: Evidence,
): Decision<Verdict> | undefined {
  const rule = rules.find(({ holds }) => holds(evidence));
  return rule && { verdict: rule.verdict, because: rule.because };
}
