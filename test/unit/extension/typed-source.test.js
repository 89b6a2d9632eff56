import { expect, test } from 'vitest';
import { describeTyped, sourceTyped } from '../../../src/ui/library/typed-source.ts';

test.each([
  ['docs.kiln.test/guide/', 'https://docs.kiln.test/guide/'],
  [' kiln.test\n', 'https://kiln.test'],
  ['kiln.test?page=1', 'https://kiln.test?page=1'],
  ['bücher.test/a', 'https://bücher.test/a'],
  ['kiln.test:8443/a', 'https://kiln.test:8443/a'],
  ['kiln.test:8080/a', 'http://kiln.test:8080/a'],
  ['localhost:3000', 'http://localhost:3000'],
  ['localhost/docs', 'http://localhost/docs'],
  ['10.0.0.7/docs/', 'http://10.0.0.7/docs/'],
  ['[::1]:8000/docs/', 'http://[::1]:8000/docs/'],
  ['wiki/spaces/ENG/', 'http://wiki/spaces/ENG/'],
  ['https://kiln.test/wiki/Main Page', 'https://kiln.test/wiki/Main Page'],
  ['https://kiln.test/go?to=https://other.test/', 'https://kiln.test/go?to=https://other.test/'],
  ['htp:/docs', 'htp:/docs'],
  ['kiln', 'kiln'],
])('%j is the section at %s', (typed, url) => expect(sourceTyped(typed)).toMatchObject({ type: 'web', url }));

test.each([
  'https://a.test/x\nhttps://b.test/y',
  'https://a.test/x, https://b.test/y',
  'a.test/x b.test/y',
  'Kilns and/or ovens\r\n- a.test/x\r\n- [B](https://b.test/y)\r\n',
])('%j is a list', (typed) => {
  expect(sourceTyped(typed)).toEqual({ type: 'url-list', urls: ['https://a.test/x', 'https://b.test/y'] });
  expect(describeTyped(typed)).toMatch(/^2 URLs/);
});

test.each(['acme/kiln.js', 'github.com/acme/kiln.js', 'git@github.com:acme/kiln.js.git'])(
  '%s is a repository',
  (typed) => {
    expect(sourceTyped(typed)).toMatchObject({ type: 'github-tree', owner: 'acme', repo: 'kiln.js' });
    expect(describeTyped(typed)).toMatch(/^GitHub/);
  },
);

test.each([
  ['kiln.test', 'https://kiln.test/llms.txt'],
  ['kiln.test/docs', 'https://kiln.test/docs/llms.txt'],
  ['kiln.test/v1.2', 'https://kiln.test/v1.2/llms.txt'],
  ['kiln.test/docs/#top', 'https://kiln.test/docs/llms.txt'],
  ['kiln.test/llms-api.txt', 'https://kiln.test/llms-api.txt'],
])('the llms.txt of %s is %s', (typed, llmsUrl) =>
  expect(sourceTyped(typed, { type: 'llms-txt' })).toMatchObject({ llmsUrl }),
);
