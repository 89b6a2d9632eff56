import { clockOf } from '../src/engine/base/clock.ts';

export const clock = clockOf<NodeJS.Timeout>({ Date, setTimeout, clearTimeout });
