import { describe, expect, it } from 'vitest';
import { convert, pageWith } from './engine.js';

const SCRIPT = '<script src="app.js"></script>';
const MENU = Array.from({ length: 60 }, (_none, at) => `<a href="p${at}">The long name of page ${at}</a>`).join(' ');
const WORDS = 'Many words about the site and its makers stand here. '.repeat(20);

describe('needsRendering', () => {
  it.each([
    ['an empty mount point', `<div id="root"></div>${SCRIPT}`],
    ['wordy menus', `<nav>${MENU}</nav><main></main><footer>${WORDS}</footer>${SCRIPT}`],
    ['menus without landmarks', `<div><h1>Kiln</h1><div>${MENU}</div></div><div id="app"></div>${SCRIPT}`],
    ['wordy noscript text', `<body><noscript><p>${WORDS}</p></noscript><div id="x"></div>${SCRIPT}`],
    ['a placeholder', `<main><h1>Vents</h1><p>Loading…</p></main>${SCRIPT}`],
    ['a spinner', `<main><h1>Vents</h1><div class="spinner"></div></main>${SCRIPT}`],
    ['a plea for scripts', `<p>You need to enable JavaScript to run this app.</p>${SCRIPT}`],
    ['an empty custom element', `<h1>Vents</h1><docs-page></docs-page>${SCRIPT}`],
    ['only a frame', '<nav><a href="a">A</a></nav><iframe src="inner.html"></iframe>'],
    ['a frameset', '<frameset><frame src="a.html"><frame src="b.html"></frameset>'],
  ])('is true for %s', (_name, html) => {
    const page = convert(html);
    expect(page.signals.needsRendering).toBe(true);
    expect(page.warnings.join()).toContain('scripts or frames');
  });

  it.each([
    ['a short page with scripts', `${pageWith('<p>Removed in 2.0.</p>')}${SCRIPT}`],
    [
      'a short page with an empty widget',
      `${pageWith('<p>Removed in 2.0.</p>')}<div id="portal"></div><chat-widget></chat-widget>${SCRIPT}`,
    ],
    ['a page about loading', `<main><h1>Loading</h1><p>Put tall pots on top.</p></main>${SCRIPT}`],
    ['a list of links', `${pageWith(MENU)}${SCRIPT}`],
    ['a page with a video', pageWith('<iframe src="https://video.example/embed/1"></iframe>')],
    ['an empty page without scripts', '<title>Nothing</title>'],
  ])('is false for %s', (_name, html) => {
    expect(convert(html).signals.needsRendering).toBe(false);
  });
});

describe('a page without content', () => {
  it('still gives its links', () => {
    expect(convert(`<nav><a href="a">A</a></nav><div id="root">Loading...</div>${SCRIPT}`)).toMatchObject({
      strategy: 'none',
      markdown: '',
      links: [{ text: 'A' }],
    });
  });

  it('is served by its structured data, with a warning', () => {
    const data = JSON.stringify({
      '@graph': [{ '@type': 'TechArticle', headline: 'Vents', articleBody: 'One < two.\n\nThree.' }],
    });
    const page = convert(`<div id="root"></div><script type="application/ld+json">${data}</script>`);
    expect(page).toMatchObject({ strategy: 'json-ld', markdown: '# Vents\n\nOne < two.\n\nThree.\n' });
    expect(page.warnings.join()).toContain('JSON-LD');
  });

  it('is served by a copy for crawlers', () => {
    const page = convert(`<div id="app"></div><noscript><h1>Vents</h1><p>${WORDS}</p></noscript>${SCRIPT}`);
    expect(page).toMatchObject({ strategy: 'body', title: 'Vents', signals: { needsRendering: true } });
  });
});

it.each([
  ['<meta http-equiv="Refresh" content="0; URL=\'new.html\'">', 'https://docs.example.com/guide/new.html'],
  ['<p>Moved.</p><script>location.replace("../new/" + location.hash)</script>', 'https://docs.example.com/new/'],
  ['<meta http-equiv="refresh" content="0; url=page.html"><p>a', undefined],
  ['<p>Hello.</p><script>if (old) location = "/upgrade"</script>', undefined],
])('reads the redirect of %s', (html, redirect) => {
  expect(convert(html).signals.redirect).toBe(redirect);
});

it.each([
  ['<main><form><input type="PASSWORD"><button>Sign in</button></form></main>', true, true],
  ['<header><form><input type="password"><button>Sign in</button></form></header><main>Text</main>', true, false],
  [
    '<main><form><input name="q"><button>Go</button></form><button>Copy</button><pre>&lt;input type=password></pre></main>',
    false,
    false,
  ],
])('tells the fields and forms of %s', (html, passwordField, form) => {
  expect(convert(html).signals).toMatchObject({ passwordField, form });
});

it('counts words and code blocks', () => {
  expect(convert(pageWith('<p>two words - 日本語版</p><pre>x</pre>')).signals).toMatchObject({
    words: 6,
    codeBlocks: 1,
  });
});
