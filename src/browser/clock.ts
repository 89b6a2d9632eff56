import { clockOf } from '../engine/base/clock.ts';

export const clock = clockOf(globalThis);
