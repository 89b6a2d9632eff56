import { expect, it } from 'vitest';
import { convert, markdownOf, pageWith } from './engine.js';

const TEXT = '<p>The kiln warms slowly through the night, and the log records every change of its temperature.</p>';
const SECRET = 'Open the lower vent before two hundred degrees.';
const WAYS_TO_HIDE = ['hidden', 'style="display:none"', 'data-shut'];
const SHEET =
  '<style>div[data-shut], p[data-shut], tr[data-shut], li[data-shut], dl[data-shut], span[data-shut] { display: none }</style>';

/** `@` stands for the way in which the element is hidden. */
const spellings = (html) =>
  WAYS_TO_HIDE.map((how) => convert(SHEET + pageWith(TEXT + html.replaceAll('@', how) + TEXT)).markdown);

it.each([
  ['Wie lüfte ich?', `<div><div>Wie lüfte ich?</div><div @><p>${SECRET}</p></div></div>`],
  [
    'Venting',
    `<div class="a"><div class="b"><span>Venting</span><svg></svg></div><div class="c" @>${SECRET}</div></div>`,
  ],
  ['Venting', `<div><h3>Venting</h3><p @>${SECRET}</p><h3>Loading</h3><p @>Leave a gap.</p></div>`],
  [
    'Ventilation',
    `<p class="q"><b>Ventilation</b></p><div @>${SECRET}</div><p class="q"><b>Charge</b></p><div @>Peu.</div>`,
  ],
  ['Copying', `<button>Copying</button><div id="copy-feedback" @><p>${SECRET}</p></div>`],
  ['Venting it', `<div><div><button>Venting it</button><button>Link</button></div><div @><p>${SECRET}</p></div></div>`],
  ['Gas', `<div><button>Wood</button><button>Gas</button></div><div><p>Split.</p></div><div @><p>${SECRET}</p></div>`],
  ['Gas', `<ul><li>Holz<li>Gas</ul><div class="i"><p>Spalten.</p></div><div class="i" @><p>${SECRET}</p></div>`],
  [
    'Venting',
    `<div><h3>Loading</h3><div class="c" @>Leave a gap.</div><h3>Venting</h3><div class="c" @><a href="v">${SECRET}</a></div></div>`,
  ],
  ['Advanced', `<button>Advanced</button><div @><p>${SECRET}</p></div>`],
  ['Show the solution', `<p><button>Show the solution</button></p><div @><p>${SECRET}</p></div>`],
  [
    'Advanced',
    `<div class="dropdown"><button>Advanced</button><div class="dropdown-content" @><p>${SECRET}</p></div></div>`,
  ],
  ['Más opciones', `<a href="#" class="js-x">Más opciones</a><div @><p>${SECRET}</p></div>`],
  ['換気', `<input type="checkbox" id="c"><label for="c">換気</label><div @><p>${SECRET}</p></div>`],
  ['Venting', `<div tabindex="0" x-on:click="a = !a">Venting</div><div @><p>${SECRET}</p></div>`],
  ['Venting', `<button data-reveal="v">Venting</button><p>It matters.</p><div id="v" @><p>${SECRET}</p></div>`],
  [
    'Gas',
    `<select><option value="e">Electric<option value="g">Gas</select><div data-k="e"><p>Switch on.</p></div><div data-k="g" @><p>${SECRET}</p></div>`,
  ],
  [
    'Gaz',
    `<p><select><option>Bois<option>Gaz</select></p><div class="four bois"><p>Fendre.</p></div><div class="four gaz" @><p>${SECRET}</p></div>`,
  ],
  [
    'Gas',
    `<select><option value="1">Wood<option value="2">Gas</select><div id="steps-1"><p>Split.</p></div><div id="steps-2" @><p>${SECRET}</p></div>`,
  ],
  [
    'Gas',
    `<p><label><input type="radio" name="k" value="w">Wood</label><label><input type="radio" name="k" value="g">Gas</label></p>
    <div data-for="w"><p>Split.</p></div><div data-for="g" @><p>${SECRET}</p></div>`,
  ],
  ['Gas', `<div data-kiln="Wood"><p>Split.</p></div><div data-kiln="Gas" @><p>${SECRET}</p></div>`],
  [
    'vent',
    `<table><tr><th>Name<th>Does<tr><td>lid<td>Shuts.<tr @><td>vent<td>${SECRET}</table><button>Alle 2 anzeigen</button>`,
  ],
  ['vent', `<ul><li>lid<li @>vent: ${SECRET}</ul><p><a href="#">1 de plus</a></p>`],
  ['vent', `<table><tr><th>Name<th><tr><td>vent<td><button>+</button><tr @><td colspan="2">${SECRET}</table>`],
  ['Shut the lid.', `<div><p>Shut the lid.</p><div @><p>${SECRET}</p></div><button>続きを読む</button></div>`],
  ['Gas', `<kiln-tabs><dl @><dt>Wood<dd>Split.<dt>Gas<dd>${SECRET}</dl></kiln-tabs>`],
  [
    'Gas',
    `<div class="tabset"><div @><div title="Wood" class="tab">Split.</div><div title="Gas" class="tab">${SECRET}</div></div></div>`,
  ],
  [
    'Gas',
    `<ul><li><a href="#w">Wood</a><li><a href="#g">Gas</a></ul><div id="w"><p>Split.</p></div><div id="g" @><p>${SECRET}</p></div>`,
  ],
  [
    'Gas',
    `<div><span id="a">Wood</span><span id="b">Gas</span></div><div aria-labelledby="a">Split.</div><div aria-labelledby="b" @>${SECRET}</div>`,
  ],
  ['first', `<p>Vent first<sup class="n">1<span @>${SECRET}</span></sup> and wait.</p>`],
  ['first', `<p>Vent first <span><i class="icon"></i><span role="tooltip" @>${SECRET}</span></span> and wait.</p>`],
  ['first', `<p>Vent first<span class="x"><button>*</button><span class="popup-text" @>${SECRET}</span></span>.</p>`],
])('what a reader can open is kept after its label %s: %s', (label, html) => {
  const lastLines = (markdown) =>
    markdown.slice(0, markdown.indexOf(SECRET)).trimEnd().split('\n').slice(-3).join('\n');
  for (const markdown of spellings(html)) {
    expect(markdown).toContain(SECRET);
    expect(lastLines(markdown)).toContain(label);
  }
});

it.each([
  `<div @><p>${SECRET}</p></div>`,
  `<div><span>Hilfreich?</span><button>Ja</button><button>Nein</button><p @>${SECRET}</p></div>`,
  `<button>Send</button><div role="alert" @><p>${SECRET}</p></div>`,
  `<button class="copy"></button><div @><p>${SECRET}</p></div>`,
  `<h2>Venting</h2><div @><p>${SECRET}</p></div>`,
  `<p>Vent it<span @> ${SECRET}</span> first.</p>`,
  `<ul><li>lid<li @>${SECRET}</ul>`,
  `<button aria-haspopup="menu">Tools</button><div @><p>${SECRET}</p></div>`,
])('what nothing opens is left out: %s', (html) => {
  for (const markdown of spellings(html)) expect(markdown).not.toContain('lower vent');
});

it.each(['body', '#app', 'div.page'])('a sheet that hides %s hides nothing', (selector) => {
  const page = `<style>${selector} { display: none }</style><body><div id="app" class="page">${TEXT}</div>`;
  expect(convert(page).markdown).toContain('warms slowly');
});

it.each([
  `<div id="app"></div><noscript>${TEXT.repeat(3)}</noscript>`,
  `<main><h1>Firing</h1><p>${SECRET}</p><noscript><p>Please enable JavaScript.</p><div>${TEXT.repeat(3)}</div></noscript></main>`,
  `<nav><a href="a">Menu</a></nav><p>${SECRET}</p><noscript><article><h2>Firing</h2>${TEXT.repeat(3)}</article></noscript>`,
])('an article that is only in noscript is read: %s', (body) => {
  const { markdown } = convert(`<title>Firing</title><body>${body}<script src="a.js"></script>`);
  expect(markdown).toContain('warms slowly');
  expect(markdown.includes(SECRET)).toBe(body.includes(SECRET));
  expect(markdown).not.toContain('JavaScript');
});

it.each([
  '<nav><button class="on active">Gas</button><button>Wood</button></nav>',
  '<div><button>Wood</button><button aria-pressed="true">Gas</button></div>',
  '<div><div><button class="Choice">Wood</button><button class="Choice Choice--selected">Gas</button></div></div>',
])('the only panel in the page keeps the label of the chosen tab: %s', (strip) => {
  expect(markdownOf(`${TEXT}<div>${strip}<div><p>${SECRET}</p></div></div>`)).toContain(`**Gas**\n\n${SECRET}`);
});
