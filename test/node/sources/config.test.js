import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseConfig } from '../../../src/engine/config/config.ts';
import { configJsonSchema } from '../../../src/engine/config/schema.ts';
import { headersFor, settingsFor } from '../../../src/engine/config/source-settings.ts';
import { parseUrlList } from '../../../src/engine/sources/listed/url-list-text.ts';
import { projectWith } from '../../support/config-project.js';
import { doc, serveSite } from '../../support/site.js';

const WEB = { name: 'css', type: 'web', rootUrl: 'https://example.com/specs/' };
const parse = (...sources) => parseConfig(JSON.stringify({ outputDir: 'out', sources }), 'c.json');

test.each([
  [{ ...WEB, maxPages: 'many' }, 'sources[0].maxPages: expected a whole number'],
  [{ ...WEB, depth: -1 }, 'sources[0].depth: expected 0 or more'],
  [{ ...WEB, excludeUrlPatterns: ['ok', '('] }, 'sources[0].excludeUrlPatterns[1]: Invalid regular expression'],
  [{ ...WEB, seedUrls: 'https://example.com' }, 'sources[0].seedUrls: expected a list of URLs'],
  [{ ...WEB, allowHosts: ['*.example.com'] }, 'sources[0].allowHosts[0]: expected one exact host'],
  [{ ...WEB, articleSelector: 'main[' }, 'sources[0].articleSelector:'],
  [{ ...WEB, name: '../up' }, 'sources[0].name: expected one folder name'],
  [{ ...WEB, type: 'git' }, 'sources[0].type: expected one of "web", "url-list", "llms-txt", "github-tree"'],
  [
    { name: 'a', type: 'web', rootURL: WEB.rootUrl },
    /rootUrl: is missing[^]*rootURL: unknown key.*did you mean rootUrl/,
  ],
  [{ name: 'a', type: 'github-tree', owner: 'acme/kiln' }, /owner: expected .* without a slash\n.*repo: is missing/],
  [{ name: 'a', type: 'llms-txt' }, 'sources[0].llmsUrl: is missing; expected a URL'],
])('%j is refused by the name of its key', (source, message) => expect(() => parse(source)).toThrow(message));

test('two sources cannot share a folder, and a config needs its top keys', () => {
  expect(() => parse(WEB, { ...WEB, name: 'CSS' })).toThrow('sources[1].name: sources[0] has this name already');
  expect(() => parseConfig('{"sources": []}', 'c.json')).toThrow(
    /outputDir: is missing[^]*sources: expected at least one/,
  );
});

test('bad JSON is located without being quoted', () => {
  expect(() => parseConfig('{\n "token": "hush"\n "b": 1 }', 'c.json')).toThrow(
    /^c.json is not valid JSON: line 3, column 2: comma expected.$/,
  );
  expect(() => parseConfig('{ "a": "\\.html" }', 'c.json')).toThrow('a backslash must be doubled');
});

test('unknown keys are warned of, and what spec-snapshot-scraper let pass still passes', () => {
  const { sources, warnings } = parse({ ...WEB, maxPages: '40', userAgent: null, _why: 'a remark', colour: 'red' });
  expect(warnings).toEqual(['c.json: sources[0].colour: unknown key, which is ignored.']);
  expect(settingsFor(sources[0], {})).toMatchObject({ maxPages: 40, maxDepth: 0, ignoreRobots: true });
  expect(settingsFor(parse(WEB).sources[0], {}).maxPages).toBe(250);
});

test('${VAR} is filled in, and an empty variable is refused', () => {
  const source = { name: 'css', headers: { a: '${A}:${B}', b: '$${A} $A' } };
  expect(headersFor(source, { A: '1', B: '$&' })).toEqual({ a: '1:$&', b: '${A} $A' });
  expect(() => headersFor(source, { A: '1', B: '' })).toThrow('variable B');
});

test('config.schema.json is current', () =>
  expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../../config.schema.json'));

test.each(['utf8', 'utf16le'])(
  'files in %s with a BOM, CRLF, comments and trailing commas are read',
  async (encoding) => {
    const site = await serveSite({ '/a': doc('A') });
    const project = projectWith();
    const source = '{ "name": "é", "type": "url-list", /* one a line */ "urlsFile": "urls.txt", }';
    fs.writeFileSync(
      project.config,
      `\ufeff// Specs\r\n{ "outputDir": "out",\r\n"sources": [${source},], }\r\n`,
      encoding,
    );
    fs.writeFileSync(`${project.dir}/urls.txt`, `\ufeff${site.origin}/a\r\n`, encoding);
    await project.run();
    expect(project.paths('é')).toEqual(['pages/a.md']);
  },
);

const [A, B] = ['https://example.com/a_(b)', 'https://example.com/c?x=1,2#top'];

test.each([
  `${A}\r${B}\r\r${A}`,
  `# Reading\n  ${A}\u00a0\n// https://example.com/off\n\u200b${B}  # not https://example.com/off`,
  `1. [${A}](${A})\n- <${B}>`,
  `url,title\n"${A}",First\n"${B}",Second`,
  `First\t${A}\nSecond\t${B}`,
  `${A}, ${B}`,
  `${A};${B};`,
  `["${A}",\n '${B}']`,
])('the URLs of %j are found', (text) => expect(parseUrlList(text, 'list').urls).toEqual([A, B]));

test('a line that is no URL is reported, and a broken address is refused', () => {
  expect(parseUrlList(`My list\n\n${A}`, 'list').ignored).toEqual([1]);
  for (const line of ['example.com/docs', '- www.example.com', 'htps://example.com', 'https:/example.com', 'https://'])
    expect(() => parseUrlList(`${A}\n${line}`, 'list')).toThrow(/^list, line 2: .* is not a valid URL/);
  expect(() => parseUrlList('\n', 'list')).toThrow('holds no URL');
});
