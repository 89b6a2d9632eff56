import { describe, expect, it } from 'vitest';
import { UnsupportedContentError } from '../../../src/engine/base/errors.ts';
import { decodeText } from '../../../src/engine/formats/decode.ts';
import { convertResource } from '../../../src/engine/formats/convert.ts';
import { estimateTokens } from '../../../src/engine/markdown/tokens.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');
const convert = (body, contentType, name = 'page', options = {}) =>
  convertResource({ bytes: Buffer.from(body), contentType }, { url: `https://a.example/docs/${name}`, ...options });

describe('decodeText', () => {
  it.each([
    ['a byte order mark over the header', Buffer.from('\ufeffé', 'utf16le'), 'text/html; charset=utf-8', 'é'],
    [
      'the header over the meta tag',
      latin1('<meta charset=koi8-r>\xe4\xe0'),
      'text/html; charset="windows-1251"',
      '<meta charset=koi8-r>да',
    ],
    [
      'a meta tag outside comments',
      latin1('<!--<meta charset=koi8-r>--><meta charset=cp1251>\xe4\xe0'),
      '',
      '<!--<meta charset=koi8-r>--><meta charset=cp1251>да',
    ],
    ['Latin-1 as windows-1252', latin1('\x93a\x94 \x80'), 'text/plain; charset=iso-8859-1', '“a” €'],
    ['UTF-8 where nothing is declared', Buffer.from('café'), 'text/html', 'café'],
    [
      'past a meta tag that Markdown only shows',
      Buffer.from('<meta charset=koi8-r>é'),
      'text/markdown',
      '<meta charset=koi8-r>é',
    ],
    [
      'UTF-8 that was cut off',
      Buffer.from('größer für Äpfel é').subarray(0, -1),
      'text/plain',
      'größer für Äpfel \ufffd',
    ],
  ])('reads %s', (_name, bytes, contentType, text) => {
    expect(decodeText({ bytes, contentType })).toBe(text);
  });
});

describe('convertResource', () => {
  it.each([
    ['a zip archive called HTML', 'PK\x03\x04', 'text/html'],
    [
      'a web archive',
      'From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\ttype="text/html"',
      '',
    ],
    ['an image', 'x', 'image/png'],
    ['unnamed binary data', '\0\x01\x02abc\0\0\x03\x04\x05', 'application/octet-stream'],
    ['an unknown type', 'abc', 'application/x-thing'],
  ])('refuses %s', async (_name, body, type) => {
    await expect(convert(body, type)).rejects.toThrow(UnsupportedContentError);
  });

  it.each([
    ['HTML without a type', '<h1>A</h1><p>b', '', 'page', '# A\n\nb\n'],
    ['HTML called plain text', '<!DOCTYPE html><h1>A</h1>', 'text/plain', 'page', '# A\n'],
    ['Markdown called binary', '<div>\n\n# A\r\n*b*', 'application/octet-stream', 'a.md', '<div>\n\n# A\n*b*\n'],
    ['plain text', '  a  *\n\tb', 'text/plain', 'a.txt', '  a  *\n\tb\n'],
    ['JSON', '{"a": "```"}', 'application/vnd.api+json', 'a', '# a\n\n````json\n{"a": "```"}\n````\n'],
    ['source code', '# [a](b)', 'text/plain', 'a.py', '# a.py\n\n```python\n# [a](b)\n```\n'],
    ['frontmatter with only a title', '---\ntitle: "A: b"\n---\ntext', 'text/markdown', 'a', '# A: b\n\ntext\n'],
    ['frontmatter that is for the site', '---\ntags: [x]\n---\n# A\ntext', 'text/markdown', 'a', '# A\ntext\n'],
    [
      'a rule that is no frontmatter',
      '---\nJust text.\n\n---\n',
      'text/markdown',
      'a.md',
      '# a.md\n\n---\nJust text.\n\n---\n',
    ],
  ])('takes %s', async (_name, body, type, name, markdown) => {
    expect((await convert(body, type, name)).markdown).toBe(markdown);
  });

  it('loses one stray byte with a warning, and does not warn of a replacement character that is meant', async () => {
    const stray = await convert(Buffer.concat([Buffer.from('größe '), latin1('\xe9')]), 'text/plain; charset=utf-8');
    expect(stray).toMatchObject({ markdown: 'größe \ufffd\n', warnings: [expect.stringContaining('not valid UTF-8')] });
    expect((await convert('Shown as \ufffd', 'text/plain')).warnings).toEqual([]);
  });

  it('makes the links of Markdown absolute and lists them', async () => {
    const page = await convert('## A\n[b](../b.md) [c](#a) ![d](d.png) `[e](f)`', 'text/plain', 'a.md');
    expect(page.markdown).toBe(
      '## A\n[b](https://a.example/b.md) [c](#a) ![d](https://a.example/docs/d.png) `[e](f)`\n',
    );
    expect(page).toMatchObject({
      title: 'A',
      strategy: 'verbatim',
      links: [{ url: 'https://a.example/b.md', text: 'b' }],
    });
  });
});

it('estimates about a token for a word, a sign or an ideograph', () => {
  expect(estimateTokens('')).toBe(0);
  expect(estimateTokens('Fire the kiln, then wait.')).toBe(7);
  expect(estimateTokens('日本語版')).toBe(3);
});
