// How every rendering loader opens a page's menus.
import { expect, onTestFinished, test } from 'vitest';
import { reply, serveLiveSite } from '../../support/live-site.js';
import { MENU_PAGES, MENUS, menuSite } from '../../support/menu-sites.js';
import { loadWith, textOf } from './contract.js';

const [PLAIN, , , , LAZY] = Object.values(MENUS);

/** A script that adds a button to the menu's list for each of `actions`. */
const buttonsFor = (actions) =>
  Object.entries(actions)
    .map(
      ([label, code]) =>
        `side.querySelector('ul').prepend(make('li', {}, Object.assign(make('button', {}, '${label}'), { onclick() { ${code} } })));`,
    )
    .join('\n');

export function menuContract(getLoader) {
  async function serve(routes) {
    const site = await serveLiveSite(routes);
    onTestFinished(site.close);
    async function open(path = '/docs/') {
      const loaded = await loadWith(getLoader(), site.origin + path, { opensMenus: true });
      const { links = [], closedGroups = [] } = loaded.menu ?? {};
      return { html: textOf(loaded), closedGroups, pages: links.map(({ url }) => url.split('/docs/')[1]).sort() };
    }
    return { site, open };
  }
  const whole = { pages: MENU_PAGES.toSorted(), closedGroups: [] };

  test.each(Object.keys(MENUS))('gives every link of %s', async (name) => {
    const { open } = await serve(menuSite(MENUS[name]));
    expect(await open()).toMatchObject(whole);
  });

  test('a menu is opened once for all the pages that have it', async () => {
    const { site, open } = await serve(menuSite(LAZY));
    await open();
    const { length } = site.requestsFor('/tree');
    for (const path of ['/docs/clay', '/docs/soda']) expect(await open(path)).toMatchObject(whole);
    expect(site.requestsFor('/tree')).toHaveLength(length);
  });

  test('no button acts, whatever it is called and however it tries', async () => {
    const extra = buttonsFor({
      Koniec: 'fetch("/acted/session")',
      Nowa: 'fetch("/acted", { method: "POST" })',
      Stara: 'const request = new XMLHttpRequest(); request.open("DELETE", "/acted"); request.send()',
      Dalej: 'location.href = "/acted"',
      Potem: 'setTimeout(() => location.assign("/acted"), 300)',
      Formularz: 'document.body.appendChild(make("form", { method: "post", action: "/acted" })).submit()',
      Sygnał: 'navigator.sendBeacon("/acted")',
      Obraz: 'new Image().src = "/acted"',
      Ramka: 'document.body.append(make("iframe", { src: "/acted" }))',
      Karta: 'make("a", { href: "/acted", target: "_blank" }).click(); window.open("/acted")',
      Szkic: 'history.pushState(null, "", "/docs/acted")',
    });
    const { site, open } = await serve(menuSite(PLAIN, { extra }));
    expect(await open()).toMatchObject(whole);
    await open('/docs/clay');
    expect(site.requests.filter(({ path }) => path.includes('acted'))).toEqual([]);
  });

  test('what a click would store is not stored, and a switch or a search is no closed group', async () => {
    const extra = `const kept = localStorage; kept.setItem('token', 'mine'); document.cookie = 'user=ada; path=/';
      const opening = indexedDB.open('site'); opening.onupgradeneeded = () => opening.result.createObjectStore('open');
      ${buttonsFor({
        Motyw: 'kept.theme = "dark"; document.body.classList.toggle("dark"); document.cookie = "theme=dark; path=/"',
        Szukaj: 'fetch("/index.json"); document.body.append(make("dialog", { open: "" }, make("input")))',
        Kopiuj:
          'this.textContent = "Skopiowano"; opening.result.transaction("open", "readwrite").objectStore("open").put(1, 1)',
        Wyjdź: 'localStorage.clear(); sessionStorage.setItem("gone", 1); document.cookie = "user=; max-age=0; path=/"',
      })}`;
    const state = `<main><h1>State</h1><p id="shown">…</p></main><script>indexedDB.open('site').onsuccess = ({ target }) =>
      (target.result.transaction('open').objectStore('open').count().onsuccess = ({ target }) =>
        (shown.textContent = [localStorage.token, localStorage.theme, sessionStorage.gone, /user=ada/.test(document.cookie), /theme/.test(document.cookie), target.result].join('|')))</script>`;
    const { open } = await serve({ ...menuSite(PLAIN, { extra }), '/state': state });
    expect(await open()).toMatchObject(whole);
    expect((await open('/state')).html).toContain('>mine|||true|false|0<');
  });

  test('a group whose request fails once is tried again, and one whose request always fails is named', async () => {
    const { site, open } = await serve(menuSite(LAZY));
    const tree = site.routes['/tree'];
    const failures = { Concepts: 1, Reference: Infinity };
    site.routes['/tree'] = (request, response, url) =>
      (failures[url.searchParams.get('path')]-- > 0 ? reply('', {}, 500) : tree)(request, response, url);
    const pages = whole.pages.filter((name) => name !== 'cones' && name !== 'tables');
    expect(await open()).toMatchObject({ pages, closedGroups: ['Reference'] });
  });

  test('a group that only a person can open, or only by a POST, is named', async () => {
    const extra = `const group = (label, onclick) =>
        side.querySelector('ul').append(make('li', {}, Object.assign(make('button', { 'aria-expanded': false }, label), { onclick })));
      group('Guarded', (event) => event.isTrusted && event.target.after(link('secret')));
      group('Queried', async ({ target }) => { target.ariaExpanded = true; await fetch('/acted', { method: 'POST' }); target.after(link('secret')) });`;
    const { site, open } = await serve(menuSite(PLAIN, { extra }));
    expect(await open()).toMatchObject({ ...whole, closedGroups: ['Guarded', 'Queried'] });
    expect(site.requestsFor('/acted')).toEqual([]);
  });
}
