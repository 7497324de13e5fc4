import type { Need } from '../contract.js';
import type { OperatorName, OperatorSettings, SummaryOf, SurveyName, SurveySettings } from '../registry.js';

/** A result's rows on their way through operators. The runtime makes it, and sees to threads and memory. */
export interface Pipeline {
  apply<Name extends OperatorName>(name: Name, settings: OperatorSettings<Name>): Promise<void>;
  /** The summary of all rows, unless there are none. Saying what the `next` operator needs may save that one a pass. */
  survey<Name extends SurveyName>(
    name: Name,
    settings: SurveySettings<Name>,
    next?: Need,
  ): Promise<SummaryOf<Name> | undefined>;
  /** The summary of a few rows, if that is much cheaper than one of all. */
  glance<Name extends SurveyName>(name: Name, settings: SurveySettings<Name>): SummaryOf<Name> | undefined;
  /** Settles the order of the rows: it keeps the first `limit`, and every total, and numbers them by their positions. */
  order(limit?: number): Promise<void>;
}
