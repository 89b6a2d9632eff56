// Script-built manuals whose menu has a group's links only while that group is open. Each of MENUS runs in the page,
// and draws the tree that it is given into `side`.
/* global make, link */
import { reply } from './live-site.js';

const TREE = {
  Concepts: { clay: 0, glaze: 0, Chemistry: { silica: 0, Fluxes: { soda: 0 } } },
  'Run the kiln': { loading: 0, Chemistry: { smoke: 0 } },
  Reference: { cones: 0, tables: 0 },
};

const pagesOf = (tree) => Object.entries(tree).flatMap(([name, inner]) => (inner ? pagesOf(inner) : name));
export const MENU_PAGES = pagesOf(TREE);

export const MENUS = {
  'buttons that say nothing of their state': (side, tree) => {
    const list = (level) => {
      const ul = make('ul');
      for (const [name, inner] of Object.entries(level)) {
        const li = ul.appendChild(make('li', {}, inner ? make('button', {}, `${name} ›`) : link(name)));
        if (inner) li.firstChild.onclick = () => (li.children[1] ? li.lastChild.remove() : li.append(list(inner)));
      }
      return ul;
    };
    side.append(make('nav', {}, list(tree)));
  },

  'an accordion of bare boxes that is drawn anew at each click': (side, tree) => {
    let path = ['Run the kiln'];
    const rows = (level, above) =>
      Object.entries(level).flatMap(([name, inner]) => {
        if (!inner) return make('div', {}, link(name));
        const isOpen = path[above.length] === name;
        const row = make('div', {}, make('span', {}, `${isOpen ? '−' : '+'} ${name}`));
        row.addEventListener('mousedown', () => ((path = isOpen ? above : [...above, name]), draw()));
        return isOpen ? [row, make('div', {}, ...rows(inner, [...above, name]))] : row;
      });
    const draw = () => side.replaceChildren(make('div', {}, ...rows(tree, [])));
    draw();
  },

  'a flat tree in a shadow root, whose arrows alone listen, after a delay': (side, tree) => {
    const row = (name, inner) => {
      if (!inner) return make('div', {}, link(name));
      const arrow = make('i', { style: 'display: inline-block; width: 9px; height: 9px' });
      const box = make('div', {}, arrow, make('b', {}, name));
      const fill = () => box.after(...Object.entries(inner).map(([child, below]) => row(child, below)));
      arrow.addEventListener('click', () => setTimeout(fill, 200), { once: true });
      return box;
    };
    const rows = Object.entries(tree).map(([name, inner]) => row(name, inner));
    side.attachShadow({ mode: 'open' }).append(make('aside', {}, ...rows));
  },

  'a menu that shows one level at a time': (side, tree) => {
    const draw = (levels) => {
      const button = (label, next) => Object.assign(make('button', {}, label), { onclick: () => draw(next) });
      const entries = Object.entries(levels.at(-1)).map(([name, inner]) =>
        inner ? button(name, [...levels, inner]) : link(name),
      );
      side.replaceChildren(make('nav', {}, ...(levels[1] ? [button('Wstecz', levels.slice(0, -1))] : []), ...entries));
    };
    draw([tree]);
  },

  'groups that ask the server for their entries': (side, tree) => {
    const rows = (level, path) =>
      Object.entries(level).map(([name, inner]) => {
        if (!inner) return make('li', {}, link(name));
        const li = make('li', {}, make('a', { href: '#' }, name));
        li.firstChild.onclick = async (event) => {
          event.preventDefault();
          if (li.children[1]) return li.lastChild.remove();
          const answer = await fetch(`/tree?path=${[...path, name]}`);
          li.append(make('ul', {}, ...rows(await answer.json(), [...path, name])));
        };
        return li;
      });
    side.append(make('nav', {}, make('ul', {}, ...rows(tree, []))));
  },

  'a sidebar that is drawn only when a button in the header is pressed': (side, tree) => {
    const entries = (level) =>
      Object.entries(level).flatMap(([name, inner]) => {
        if (!inner) return link(name);
        const [heading, panel] = [make('h2', {}, name), make('div')];
        heading.onclick = () => panel.replaceChildren(...entries(inner));
        return [heading, panel];
      });
    const onclick = () => document.body.append(make('div', {}, ...entries(tree)));
    side.append(make('header', {}, Object.assign(make('button', {}, '☰'), { onclick })));
  },

  'entries that are no links, and change the address by script': (side, tree) => {
    const list = (level) =>
      make(
        'ul',
        { role: 'menu' },
        ...Object.entries(level).map(([name, inner]) => {
          const li = make('li', {}, make('div', { role: 'menuitem' }, name));
          const toggle = () => (li.children[1] ? li.lastChild.remove() : li.append(list(inner)));
          li.firstChild.onclick = inner ? toggle : () => history.pushState(null, '', `/docs/${name}`);
          return li;
        }),
      );
    side.append(list(tree));
  },
};

const HELPERS = `
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }
  const link = (name) => make('a', { href: '/docs/' + name }, name);`;

export const articleOf = (name) =>
  `<h1>About ${name}</h1><p>${`This page tells what a potter must know of ${name}, and why. `.repeat(10)}</p>`;

/** The routes of a manual under /docs/. With `isServerRendered`, its text is in the HTML. `extra` is a further script. */
export function menuSite(drawMenu, { isServerRendered, extra = '' } = {}) {
  const pageOf = (name) => {
    const text = articleOf(name || 'the manual');
    return `<!doctype html><meta charset="utf-8"><title>Manual</title><div id="side"></div><main>${isServerRendered ? text : ''}</main>
      <script>${HELPERS}; document.querySelector('main').innerHTML = ${JSON.stringify(text)};
      (${drawMenu})(side, ${JSON.stringify(TREE)}); ${extra}</script>`;
  };
  return {
    ...Object.fromEntries(['', ...MENU_PAGES].map((name) => [`/docs/${name}`, pageOf(name)])),
    '/tree': (request, response, { searchParams }) => {
      const level = searchParams
        .get('path')
        .split(',')
        .reduce((outer, name) => outer[name], TREE);
      reply(JSON.stringify(level), { 'content-type': 'application/json' })(request, response);
    },
  };
}
