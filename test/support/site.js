// A documentation site on loopback, made of whatever routes a test needs.
import { onTestFinished } from 'vitest';
import { listen } from './loopback.js';

const anchor = (link) =>
  Array.isArray(link) ? `<a href="${link[0]}">${link[1]}</a>` : `<a href="${link}">this chapter</a>`;

export const layout = (main, { menu = [], head = '', title = 'Kiln manual' } = {}) =>
  `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title>${head}</head><body>` +
  `<nav>${menu.map(anchor).join(' ')}</nav><main>${main}</main></body></html>`;

/** A page whose title is `name`. */
export const doc = (name, { links = [], body = '', ...rest } = {}) =>
  layout(
    `<h1>${name}</h1><p>This chapter on ${name} explains how the kiln is loaded, fired and left to cool, and what to check
    before the door is opened again. Each step can be repeated without harm.</p>
    <h2 id="sec-1">Firing</h2><pre><code>kiln fire --cone 6</code></pre>${body}
    ${links.length ? `<p>Read on: ${links.map(anchor).join(', ')}.</p>` : ''}`,
    rest,
  );

export const reply =
  (body, status = 200, headers = {}) =>
  (_request, response) =>
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);

export const text = (body, type = 'text/plain') => reply(body, 200, { 'content-type': type });

export const moved = (location, status = 302) => reply('', status, { location });

export const tagged = (body, etag) => (request, response) =>
  request.headers['if-none-match'] === etag
    ? response.writeHead(304).end()
    : reply(body, 200, { etag })(request, response);

/** Answers with each of `routes` in turn, and then always with the last. */
export function inTurn(...routes) {
  return (request, response) => answer(routes.length > 1 ? routes.shift() : routes[0], request, response);
}

export const names = (count, prefix = 'p') => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

export const docsAt = (folder, list, options) =>
  Object.fromEntries(list.map((name) => [folder + name, doc(name, options)]));

export const answer = (route, request, response) =>
  (typeof route === 'function' ? route : reply(route))(request, response);

export const routeFor = ({ gate, routes }, request) =>
  gate?.(request) ??
  routes[request.url] ??
  routes[request.url.split('?')[0]] ??
  routes['*'] ??
  reply(layout('<h1>Not found</h1>'), 404);

/** Serves until the test ends. `routes` may be changed meanwhile, and `site.gate` answers in place of all of them. */
export async function serveSite(routes) {
  const site = { routes, requests: [], gate: undefined };
  const server = await listen((request, response) => {
    const entry = { url: request.url, method: request.method, headers: request.headers, at: Date.now() };
    site.requests.push(entry);
    response.on('finish', () => (entry.status = response.statusCode));
    answer(routeFor(site, request), request, response);
  });
  Object.assign(site, server);
  site.asked = (pattern) => site.requests.filter((request) => pattern.test(request.url));
  onTestFinished(site.close);
  return site;
}
