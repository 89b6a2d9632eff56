import { expect, test } from 'vitest';
import { previewSection } from '../../../src/ui/popup/section-preview.ts';

test('each page in the section counts once, under its most telling title', () => {
  const links = [
    ['a.html', 'next'],
    ['a.html#top', 'About queues'],
    ['b/', 'Backoff'],
    ['b/index.html', 'Backoff'],
    ['./', 'Home'],
    ['logo.png', 'Logo'],
    ['../blog/', 'Blog'],
    ['mailto:a@example.com', 'Mail'],
  ].map(([href, text]) => ({ url: new URL(href, 'https://example.com/docs/').href, text }));
  expect(previewSection('https://example.com/docs/', 'https://example.com/docs/here', links)).toEqual({
    pages: 4,
    titles: ['About queues', 'Backoff'],
  });
});

test('leaves out what the crawl would not request', () => {
  const scope = 'https://example.com/docs/';
  const links = [
    { url: `${scope}sign-out`, text: 'Sign out' },
    { url: `${scope}manual.epub`, text: 'The book' },
    { url: `${scope}install`, text: 'Install' },
  ];
  expect(previewSection(scope, scope, links)).toEqual({ pages: 2, titles: ['Install'] });
});
