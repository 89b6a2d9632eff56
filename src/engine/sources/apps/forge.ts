// The wikis of Gitea, Forgejo and GitHub. Their APIs take no session, so their own list of pages serves.
import { toText } from '../../base/bytes.ts';
import { FetchError } from '../../base/errors.ts';
import { sortedBy } from '../../base/order.ts';
import { decodeLeniently, parseWebUrl } from '../../url/web-url.ts';
import { unexpected } from '../client.ts';
import { tagsIn } from './tags.ts';
import type { Target, Wiki, WikiPage, WikiProgram } from './wiki.ts';

interface Forge {
  /** The list of pages, below the wiki's address. */
  index: string;
  isIndex: RegExp;
  isPage: RegExp;
  isSignedIn: RegExp;
  /** The address at which a linked file can be loaded. */
  fileAt(url: URL, root: string): string | undefined;
}

const WIKI = /^.*?\/[^/]+\/[^/]+\/wiki(?=\/|$)/;

const rootOf = ({ origin, pathname }: URL): string | undefined => {
  const [start] = WIKI.exec(pathname) ?? [];
  return start && `${origin}${start}/`;
};

function open(forge: Forge, root: string): Wiki {
  function identify(url: URL): Target | undefined {
    const file = forge.fileAt(url, root);
    if (file)
      return { kind: 'file', name: decodeLeniently(file), url: file, path: decodeLeniently(file).split('/').slice(-1) };
    const address = `${url.origin}${url.pathname}`.replace(/\/?$/, '/');
    const written = address.startsWith(root) ? address.slice(root.length, -1) || 'Home' : '_';
    // Old revisions lie below their page, and the wiki's own parts and tools begin with an underscore.
    if (/^_|\//.test(written) || url.searchParams.has('action')) return undefined;
    const title = decodeLeniently(written)
      .replace(/\.md$|\.-$/, '')
      .replace(/[-+\s]/g, ' ');
    return { kind: 'page', name: title.toLowerCase(), url: root + written, path: [title] };
  }

  return {
    prefix: root.replace(/wiki\/$/, ''),
    identify,
    async list(client) {
      const html = await client.htmlIfOffered(root + forge.index);
      const start = html.search(forge.isIndex);
      const pages = new Map<string, WikiPage>();
      let last: WikiPage | undefined;
      for (const { name, attributes, text } of start < 0 ? [] : tagsIn(html.slice(start), 'a', 'relative-time')) {
        if (name !== 'a' && last) last.version ??= attributes['datetime'];
        const address = text && attributes['href'] && parseWebUrl(attributes['href'], root);
        if (!address) continue;
        const page = identify(address);
        last =
          page?.kind === 'page'
            ? { url: page.url, path: [text], title: text, isHome: page.name === 'home' }
            : undefined;
        if (last) pages.set(page!.name, last);
      }
      return {
        scope: root,
        pages: sortedBy([...pages.values()], ({ title }) => title!.toLowerCase()),
        isPartial: !pages.size,
      };
    },
    async read(client, { url, title = identify(new URL(url))?.path?.[0] }) {
      const loaded = await client.ask(url);
      // A page that does not exist leads to the list of pages, the front page or the editor.
      if (identify(new URL(loaded.url))?.name !== identify(new URL(url))?.name)
        throw new FetchError('http', 'The wiki has no such page', { status: 404 });
      const html = toText(loaded.bytes);
      if (!forge.isPage.test(html)) throw unexpected(url);
      return { html, title };
    },
    isSignedIn: async (client) => forge.isSignedIn.test(await client.htmlIfOffered(root)),
  };
}

const GITEA: Forge = {
  index: '?action=_pages',
  isIndex: /<table[^>]*\bwiki-pages-list\b/,
  isPage: /\bwiki-content-main\b/,
  isSignedIn: /\/user\/logout\b/,
  fileAt({ origin, pathname }, root) {
    const path = (origin + pathname).startsWith(root) && (origin + pathname).slice(root.length).replaceAll('%2F', '/');
    return path && /^raw\/|\/.*\.\w+$/.test(path) ? `${root}raw/${path.replace(/^raw\//, '')}` : undefined;
  },
};

const GITHUB: Forge = {
  index: '_pages',
  isIndex: /<div[^>]*\bid="wiki-(content|wrapper)"/,
  isPage: /\bid="wiki-body"/,
  isSignedIn: /<meta name="user-login" content="[^"]/,
  fileAt({ origin, pathname }, root) {
    const address = origin + pathname;
    const isUpload =
      root.startsWith(`${origin}/`) && /^\/(user-attachments|[^/]+\/[^/]+)\/files\/\d+\/[^/]+$/.test(pathname);
    return isUpload || (address.startsWith(root) && /\/.*\.\w+$/.test(address.slice(root.length)))
      ? address
      : undefined;
  },
};

export const gitea: WikiProgram<'gitea-wiki'> = {
  name: 'gitea-wiki',
  label: 'Gitea or Forgejo wiki',
  example: 'https://git.example.com/team/project/wiki',
  rootOf,
  rootIn: (html, url) => (/class="page-content repository wiki\b/.test(html) ? rootOf(url) : undefined),
  isFlat: true,
  open: (root) => open(GITEA, root),
};

export const github: WikiProgram<'github-wiki'> = {
  name: 'github-wiki',
  label: 'GitHub wiki',
  example: 'https://github.com/owner/repo/wiki',
  host: /^github\.com$/,
  rootOf: (url) => (url.pathname.split('/')[3] === 'wiki' ? rootOf(url) : undefined),
  rootIn: (html, url) => (/\bid="wiki-(wrapper|body)"/.test(html) && /github/i.test(html) ? rootOf(url) : undefined),
  isFlat: true,
  open: (root) => open(GITHUB, root),
};
