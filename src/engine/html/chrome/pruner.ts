import type { Gate } from '../gate/gate.ts';
import { type Element, Holds } from '../tree/element.ts';
import { isOutOfSight, isUnspoken } from '../visibility.ts';
import { controlReason } from './controls.ts';
import type { ChromeJudge } from './judge.ts';
import { remnantReason } from './remnants.ts';

/** Which rules apply. What no reader can see always goes. */
export interface Rules {
  /** Without a judge, no block is suspected of being chrome. */
  judge?: ChromeJudge;
  /** Suspects buttons and permalinks even without a judge. */
  controls?: boolean;
  /** What a generator's profile names as chrome. */
  chrome?: ReadonlySet<Element>;
}

/** The one place that decides whether an element is left out: some rule must suspect it, and the gate must let it go. */
export class Pruner {
  constructor(
    readonly gate: Gate,
    readonly rules: Rules = {},
  ) {}

  /** Why the element goes; undefined when it stays, though parts of it may still go. */
  reason(element: Element): string | undefined {
    const { judge } = this.rules;
    return this.ownReason(element) ?? this.#passed(element, judge && remnantReason(element, judge, this.ownReason));
  }

  /** As `reason`, without regard to what goes beside it. */
  readonly ownReason = (element: Element): string | undefined => this.#passed(element, this.#suspicion(element));

  #passed(element: Element, suspicion: string | undefined): string | undefined {
    return suspicion && this.gate.lets(element) ? suspicion : undefined;
  }

  #suspicion(element: Element): string | undefined {
    const { page } = this.gate;
    const { judge, chrome, controls } = this.rules;
    if (isOutOfSight(element, page)) return 'hidden';
    if (isUnspoken(element)) return 'ornament';
    if (chrome?.has(element)) return 'profile';
    if (!judge) return controls ? controlReason(element, page) : undefined;
    return (
      controlReason(element, page) ?? (element.holds & Holds.block || element.role ? judge.reason(element) : undefined)
    );
  }
}
