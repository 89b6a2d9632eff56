// How an export is written on a page, and read back from one.
import { findHeadings } from '../../src/engine/markdown/scan/headings.ts';
import { paragraphs } from '../../src/engine/markdown/text-layout.ts';
import { fenced } from '../../src/engine/markdown/write/rules/code.ts';
import type { Api, ApiEntry, Described } from './api.ts';
import { codeSpan, contained } from './doc-text.ts';

const DEPRECATED = '**Deprecated.**';
const MEMBERS = 'Members with no description:';
const UNEXPORTED = 'Not exported, but named by the signatures in';
const GLOBAL = 'Global: it needs no import.';
/** A longer member is easier to read as a block of its own. */
const LONGEST_LISTED = 160;
/** Beyond this it is a generated list, as of a thousand icons or overloads, and would fill a page alone. */
const LONGEST_SIGNATURE = 16_000;

export function accessLine({ access, modules: [home, ...others] }: ApiEntry): string {
  if (access === 'global') return GLOBAL;
  if (access === 'unexported') return `${UNEXPORTED} ${codeSpan(home!)}.`;
  return `Import: ${codeSpan(access.statement)}${others.length ? `. Also in ${others.map(codeSpan).join(', ')}.` : ''}`;
}

function clipped(code: string): string {
  if (code.length <= LONGEST_SIGNATURE) return code;
  const shown = code.slice(0, code.lastIndexOf('\n', LONGEST_SIGNATURE) + 1 || LONGEST_SIGNATURE).trimEnd();
  return `${shown}\n… The installed package's declarations have the rest.`;
}

function section(level: number, { name, signatures, doc, deprecated }: Described, language: string, access?: string) {
  return paragraphs(
    `${'#'.repeat(level)} ${codeSpan(name)}`,
    fenced(clipped(signatures.join('\n')), language),
    deprecated !== undefined && contained(`${DEPRECATED} ${deprecated}`.trim()),
    access,
    contained(doc),
  );
}

/** A member without a name says how its owner is called or indexed. */
const qualified = (owner: string, member: string): string => owner + (/^[([]/.test(member) ? '' : '.') + member;

const isListed = ({ doc, deprecated, signatures }: Described): boolean =>
  !doc && deprecated === undefined && signatures.every((one) => one.length <= LONGEST_LISTED && !/\/[*/]|#/.test(one));

/** The export itself with its plain members, and then a section at `memberLevel` for each other member. */
export function entrySections(entry: ApiEntry, language: Api['language'], memberLevel: number) {
  const listed = entry.members.filter(isListed).flatMap(({ signatures }) => signatures);
  return {
    head: paragraphs(
      section(2, entry, language, accessLine(entry)),
      listed.length > 0 && paragraphs(MEMBERS, listed.map((signature) => `- ${codeSpan(signature)}`).join('\n')),
    ),
    members: entry.members
      .filter((member) => !isListed(member))
      .map((member) => ({
        name: member.name,
        text: section(memberLevel, { ...member, name: qualified(entry.name, member.name) }, language),
      })),
  };
}

export interface WrittenEntry {
  name: string;
  /** The export that it is a member of. */
  owner?: string;
  /** Those that export it or its owner. A global has the empty one, and what is not exported has none. */
  modules: string[];
  signature: string;
  isDeprecated: boolean;
  /** It or its owner is a default export, which has no name of its own. */
  isDefault: boolean;
}

const IMPORTS_DEFAULT = /^Import: `import (type )?[\w$]+ from '/m;

const spansIn = (line: string): string[] => [...line.matchAll(/(`+) ?(.+?) ?\1(?!`)/g)].map((match) => match[2]!);

function modulesIn(text: string): string[] | undefined {
  const line = text
    .split('\n')
    .find((one) => one.startsWith('Import: `') || one === GLOBAL || one.startsWith(UNEXPORTED));
  if (!line?.startsWith('Import')) return line === undefined ? undefined : line === GLOBAL ? [''] : [];
  const [statement = '', ...others] = spansIn(line);
  return [/(?:from |require\()'?([^\s']+)/.exec(statement)?.[1] ?? '', ...others];
}

const MODIFIERS =
  /^(?:(?:@\S+|static|readonly|abstract|protected|public|override|get|set|async|declare|def|class)\s+(?![\s=:]))*/;

/** The name of a member that is known by its signature alone, as `size` for `readonly size: number`. */
export const memberName = (signature: string): string =>
  /^(?:\[[^\]]*\]|[^\s([<?:=;,]+)/.exec(signature.replace(MODIFIERS, ''))?.[0].replace(/['"]/g, '') ?? '()';

/** The exports and members on one of the reference's pages. */
export function entriesIn(page: string): WrittenEntry[] {
  const headings = findHeadings(page);
  const [title, ...sections] = headings.map(({ offset }, at) => page.slice(offset, headings[at + 1]?.offset));
  // A page that goes on with the members of a long export names that export in its title.
  let owner = {
    name: spansIn(title?.split('\n')[0] ?? '')[0],
    modules: modulesIn(title ?? '') ?? [],
    isDefault: IMPORTS_DEFAULT.test(title ?? ''),
  };
  return sections.flatMap((text): WrittenEntry[] => {
    const [, heading, , signature, rest] = /^(.*)\n\n(`{3,})\w*\n([^]*?)\n\2(?:\n\n|\n?$)([^]*)/.exec(text) ?? [];
    const [name] = spansIn(heading ?? '');
    if (!name) return [];
    const own = modulesIn(rest!);
    if (own) owner = { name, modules: own, isDefault: IMPORTS_DEFAULT.test(rest!) };
    const ofOwner = { ...owner, owner: owner.name, isDeprecated: false };
    const listed = rest!.split(`${MEMBERS}\n\n`)[1]?.trim().split('\n').flatMap(spansIn) ?? [];
    return [
      {
        ...ofOwner,
        name,
        owner: own ? undefined : owner.name,
        signature: signature!,
        isDeprecated: rest!.startsWith(DEPRECATED),
      },
      ...listed.map((one) => ({ ...ofOwner, name: qualified(name, memberName(one)), signature: one })),
    ];
  });
}
