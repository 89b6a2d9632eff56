import { expect, test } from 'vitest';
import { convertResource } from '../../../src/engine/formats/convert.ts';
import { scanPage } from '../../../src/engine/search/entries.ts';

const F = '```';
const bytesOf = (text) => ({ bytes: new TextEncoder().encode(text), contentType: 'text/plain' });

/** `files` are those beside it. */
async function pageOf(text, { name = 'a.mdx', files = {} } = {}) {
  for (const linked = {}; ;) {
    const page = await convertResource(bytesOf(text), { url: `https://kiln.test/docs/${name}`, linked });
    if (!page.needs) return page;
    for (const { url } of page.needs) {
      const file = files[url.replace('https://kiln.test/docs/', '')];
      linked[url] = file === undefined ? 'HTTP 404' : bytesOf(file);
    }
  }
}
const markdownOf = async (...args) => (await pageOf(...args)).markdown.trimEnd();

test.each([
  ['YAML', '---\ntitle: Firing\ndescription: How to fire.\nsidebar_position: 3\n---\n\nHeat it.'],
  ['YAML with CRLF and its own title', '---\r\ndescription: >\r\n  How to\r\n  fire.\r\n---\r\n# Firing\r\nHeat it.'],
  ['TOML', '+++\ntitle = "Firing"\ndescription = "How to fire."\nweight = 2\n+++\nHeat it.'],
  [
    'exports',
    'import { A } from "a";\n\nexport const title = "Firing";\nexport const description =\n  "How to fire.";\n\nHeat it.',
  ],
])('%s gives the title and the description, and no block', async (_name, text) =>
  expect(await pageOf(text)).toMatchObject({
    title: 'Firing',
    description: 'How to fire.',
    markdown: '# Firing\n\nHow to fire.\n\nHeat it.\n',
  }),
);

test.each([
  ['what a reader relies on', '---\ntitle: A\nstatus: Draft\nlayout: x\n---\nText', '# A\n\n- status: Draft\n\nText'],
  ['comments', `One {/* a */}two\n\n<!-- b\n\nc -->\n\n{/* ${F}js\nold()\n${F} */}\n\nThree`, 'One two\n\nThree'],
  ['module code', 'import {\n  A,\n} from "a"\nexport const rows = [\n  1,\n\n  2];\n\nText', 'Text'],
  [
    'a callout',
    `<Callout type="danger" title="Hot">\n  Stand back.\n\n  ${F}sh\n  run\n\n    on\n  ${F}\n</Callout>`,
    `> [!CAUTION]\n> **Hot**\n>\n> Stand back.\n>\n> ${F}sh\n> run\n>\n>   on\n> ${F}`,
  ],
  ['a callout by its name', 'Before\n<Tip>Wait.</Tip>\nAfter', 'Before\n\n> [!TIP]\n> Wait.\n\nAfter'],
  [
    'containers',
    '::::warning[Hot]\nA\n:::details More\nB\n:::\n::::',
    '> [!WARNING]\n> **Hot**\n>\n> A\n>\n> **More**\n>\n> B',
  ],
  ['MkDocs', '!!! tip "Quick"\n\n    A\n\n=== "Gas"\n    B\n\nC', '> [!TIP]\n> **Quick**\n>\n> A\n\n**Gas**\n\nB\n\nC'],
  [
    'tabs with labels',
    '<Tabs>\n  <TabItem value="g" label="Gas">\n    A\n  </TabItem>\n  <TabItem value="wood">B</TabItem>\n</Tabs>',
    '**Gas**\n\nA\n\n**wood**\n\nB',
  ],
  [
    'tabs by position',
    "<Tabs items={['Gas', 'Wood']}>\n<Tabs.Tab>A</Tabs.Tab>\n<Tabs.Tab>B</Tabs.Tab>\n</Tabs>",
    '**Gas**\n\nA\n\n**Wood**\n\nB',
  ],
  [
    'tabs of fences',
    `<CodeTabs items={["a", "b"]}>\n${F}\n1\n${F}\n${F}\n2\n${F}\n</CodeTabs>`,
    `**a**\n\n${F}\n1\n${F}\n\n**b**\n\n${F}\n2\n${F}`,
  ],
  [
    'tabs in a list',
    `1. Run:\n\n   <Tabs>\n     <Fragment slot="npm">\n     ${F}\n     a\n     ${F}\n     </Fragment>\n   </Tabs>\n2. Wait`,
    `1. Run:\n\n   **npm**\n\n   ${F}\n   a\n   ${F}\n\n2. Wait`,
  ],
  ['steps', '<Steps>\n<Step title="Load">\nA\n</Step>\n<Step>B</Step>\n</Steps>', '1. **Load**\n\n   A\n\n2. B'],
  [
    'a property',
    '<ParamField path="heat" type="number" required default={9}>\n  How hot.\n</ParamField>',
    '- **heat** (`number`, required, default `9`): How hot.',
  ],
  [
    'a table of properties',
    "<TypeTable type={{\n  heat: { type: 'a | b', description: `Hot` },\n}} />",
    '| name | type | description |\n| --- | --- | --- |\n| heat | a \\| b | Hot |',
  ],
  ['a table that code builds', '<PropsTable rows={[...base, f(1)]} />', `${F}js\n[...base, f(1)]\n${F}`],
  [
    'an unknown component',
    '<KilnNotes since="2.0">\nA <Term id="x">cone</Term>.\n</KilnNotes>\n\n<Toc />',
    '**Kiln notes** (since: 2.0)\n\nA cone.',
  ],
  [
    'a card',
    '<Card title="Glaze" href="https://kiln.test/g">Shiny.</Card>',
    '**[Glaze](https://kiln.test/g)**\n\nShiny.',
  ],
  ['wrapped prose', 'You can\nexport default values, and\ngo on.', 'You can\nexport default values, and\ngo on.'],
  ['imports on one line', "import A from 'a'; import B from 'b';\n\nText", 'Text'],
  [
    'code as a template',
    '<CodeBlock language="js">{`f(<Foo>x</Foo>)\n\ng()`}</CodeBlock>',
    `${F}js\nf(<Foo>x</Foo>)\n\ng()\n${F}`,
  ],
  ['a note between steps', '<Step>A</Step>\n<Note>N</Note>\n<Step>B</Step>', '1. A\n\n> [!NOTE]\n> N\n\n2. B'],
  ['a default that is false', '<Param name="a" default={false} />', '- **a** (default `false`)'],
  ['a tooltip', 'A <Tooltip tip="A small cone">cone</Tooltip>.', 'A cone (tip: A small cone).'],
  ['a list in an attribute', '<Fuels items={["gas", "wood"]} />', 'Fuels (items: gas, wood)'],
  ['a container that says something', ':::{versionadded} 2.0\nA\n:::', '**versionadded: 2.0**\n\nA'],
  ['a title in braces', ':::note{title="Mine"}\nA\n:::', '> [!NOTE]\n> **Mine**\n>\n> A'],
  ['two containers with one end', '::: tip\nA\n::: details B\nC\n:::\nD', '> [!TIP]\n> A\n>\n> **B**\n>\n> C\n\nD'],
  ['a comment above a rule', 'A\n{/* c */}\n---', 'A\n\n---'],
  ['a later title', '---\ntitle: A\n---\nText\n\n# B', '# A\n\nText\n\n# B'],
  ['a path that is no origin', '---\nhero: z.md\n---\n', `${F}yaml\nhero: z.md\n${F}`],
  ['ids of headings', '## Heat {/*hot*/}\n\n## Cool {#cold}\n\n[a](#hot)', '## Heat\n\n## Cool\n\n[a](#heat)'],
])('%s', async (_name, text, markdown) => expect(await markdownOf(text)).toBe(markdown));

test.each([
  `${F}mdx\nimport A from 'a'\n<Tip>x</Tip> {/* c */}\n:::tip\n:::\n<!--@include: ./b.md-->\n${F}`,
  `- item\n\n  ~~~\n  <Tip>x</Tip>\n      ~~~\n  <!-- c -->\n  ~~~`,
  'Text\n\n    <Tip>x</Tip>\n    <!-- c -->\n    :::tip\n    a\n    :::',
  'Use `<Tip>x</Tip>` and `{/* c */}`, an Array<String>, <TOKEN> or the <Link /> component.',
  'The arrow <!-- points left.\n\n## Head\n\nA --> B, in src/{/*,lib} and {a,**/*/} too.',
  'Put it between <Key> and </Key> tags.',
  '<pre>\n<script>a()</script>\n<!-- c -->\n<Tip>x</Tip>\n</pre>\n\n{% highlight html %}\n<!-- c -->\n{% endhighlight %}',
  `>     <!-- c -->\n\n- > ${F}html\n  > <!-- c -->\n  > ${F}\n\n:::{code-block} python\n<Tip>x</Tip>\n:::`,
  '| a | b |\n| - | - |\n| ` | tick |\n| `<!-- c -->` | comment |',
  '#### <!-- md:setting enabled -->\n\n- a\n\n<!-- -->\n\n    code',
  "import kiln from 'kiln'\n\nexport default kiln",
  '<details>\n<summary>More</summary>\n\nText\n\n</details>',
])('plain Markdown and code are untouched: %j', async (text) =>
  expect(await markdownOf(text, { name: 'a.md' })).toBe(text),
);

test.each([
  ['<!--@include: ./parts/b.md-->', 'B\n\nC'],
  ["import Part from './parts/b.md'\n\n<Part />", 'B\n\nC'],
  ['- {a}\n\n  --8<-- "parts/b.md"', '- {a}\n\n  B\n\n  C'],
  [`${F}js\n{{#include run.js:1}}\n${F}`, `${F}js\na\n${F}`],
  ["import Links from './parts/l.md'\n\n<Links />", '[c](https://kiln.test/docs/parts/c.md)'],
  ['{% include_relative parts/c.md %}', 'C'],
  ['<<< ./run.js#main{1}', `${F}js\nrun(<A />)\n${F}`],
])('the include %j is expanded', async (text, markdown) => {
  const files = {
    'parts/b.md': '---\ntitle: B\n---\nB\n\n{{#include c.md}}',
    'parts/c.md': 'C',
    'parts/l.md': '[c](./c.md)',
    'run.js': 'a\n// #region main\nrun(<A />)\n// #endregion main',
  };
  expect(await markdownOf(text, { files })).toBe(markdown);
});

test.each(['./gone.md', '@/alias.md', './a.mdx'])('the page says that it lacks the include of %s', async (path) =>
  expect(await pageOf(`A\n\n<!--@include: ${path}-->`)).toMatchObject({
    markdown: `A\n\n*Not included here: \`${path}\`*\n`,
    warnings: [expect.stringContaining('was not followed')],
  }),
);

test('a heading inside a quotation is neither the title nor a section', async () => {
  const { title, markdown } = await pageOf('> # Notice\n> Moved.\n\n## Firing\n\n> ## Aside\n\nText');
  expect([title, scanPage(markdown).entries.map(({ trail }) => trail)]).toEqual(['Firing', [['Firing']]]);
});
