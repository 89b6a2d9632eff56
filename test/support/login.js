// Routes that tell a signed-in reader from a stranger, for test/support/site.js and the simulation.
import { createHash } from 'node:crypto';
import { answer, reply } from './site.js';

export const LOGIN = { cookie: 'visitor=5be07c1d94a3f862' };

export const isSignedIn = ({ headers }) => !!headers.cookie?.includes(LOGIN.cookie);

/** `routeFor` is told whether the reader is signed in. */
export const byReader = (routeFor) => (request, response) => answer(routeFor(isSignedIn(request)), request, response);

export const behindLogin = (routes, wall = reply('', 401)) =>
  Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, byReader((isIn) => (isIn ? route : wall))]));

/** The same for the same seed, and like no other. */
export const madeUp = (seed, length = 32, encoding = 'hex') =>
  createHash('sha512').update(seed).digest(encoding).slice(0, length);
