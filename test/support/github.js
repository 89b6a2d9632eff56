// A repository on loopback, served by the rules in GitHub's REST documentation.
import { createHash } from 'node:crypto';
import { reply, serveSite } from './site.js';

const sha1 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
const blobSha = (content) => sha1(`blob ${Buffer.byteLength(content)}\0`, content);
const json = (value, status = 200) => reply(JSON.stringify(value), status, { 'content-type': 'application/json' });
const NOT_FOUND = json({ message: 'Not Found' }, 404);

const lfsPointer = (content) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${createHash('sha256').update(content).digest('hex')}\nsize ${Buffer.byteLength(content)}\n`;
const inGit = (file) => (file?.lfs ? lfsPointer(file.lfs) : file);

/** A file is its content, or `{ link }` for a symbolic link, or `{ submodule }`, or `{ lfs }` with content in Git LFS. */
function entryOf(path, file) {
  if (file.submodule) return { path, mode: '160000', type: 'commit', sha: sha1(file.submodule) };
  const isLink = typeof file.link === 'string';
  return { path, mode: isLink ? '120000' : '100644', type: 'blob', sha: blobSha(isLink ? file.link : inGit(file)) };
}

function entriesBelow(files, folder) {
  const entries = new Map();
  for (const [path, file] of Object.entries(files).filter(([path]) => path.startsWith(folder))) {
    const names = path.slice(folder.length).split('/');
    for (let n = 1; n < names.length; n++) {
      const inner = names.slice(0, n).join('/');
      entries.set(inner, { path: inner, mode: '040000', type: 'tree', sha: sha1(`${folder}${inner}/`) });
    }
    entries.set(names.join('/'), entryOf(names.join('/'), file));
  }
  return [...entries.values()];
}

/** Serves acme/kiln, whose branch holds `files`. `tags` has the files of each tag. With `token` it is private. `mostEntries` truncates recursive trees. */
export async function serveGitHub(files, { branch = 'main', tags = {}, token, mostEntries = Infinity } = {}) {
  const commits = new Map();
  function head(of = files) {
    const commit = sha1(JSON.stringify(of));
    commits.set(commit, { ...of });
    return commit;
  }

  function tree(id, recursive) {
    const folders = entriesBelow(files, '').filter(({ type }) => type === 'tree');
    const folder = commits.has(id) ? '' : folders.find(({ sha }) => sha === id)?.path.concat('/');
    if (folder === undefined) return NOT_FOUND;
    const all = entriesBelow(commits.get(id) ?? files, folder).filter(({ path }) => recursive || !path.includes('/'));
    const truncated = recursive && all.length > mostEntries;
    return json({ sha: id, truncated, tree: truncated ? all.slice(0, mostEntries) : all });
  }

  function route({ url, headers }) {
    if (!headers['user-agent']) return json({ message: 'A User-Agent is required' }, 403);
    if (headers.authorization && headers.authorization !== `Bearer ${token}`)
      return url.startsWith('/api/') ? json({ message: 'Bad credentials' }, 401) : NOT_FOUND;
    if (token && headers.authorization !== `Bearer ${token}`) return NOT_FOUND;
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    const [, kind, written = ''] =
      /^\/api\/v3\/repos\/acme\/kiln\/(commits|git\/trees|git\/blobs)\/([^/]+)$/.exec(pathname) ?? [];
    const id = decodeURIComponent(written);
    if (kind === 'commits') {
      if (Object.hasOwn(tags, id)) return reply(head(tags[id]));
      if (![branch, 'HEAD'].includes(id)) return json({ message: 'No commit found' }, 422);
      return headers.accept === 'application/vnd.github.sha' ? reply(head()) : json({ sha: head() });
    }
    if (kind === 'git/trees') return tree(id, searchParams.has('recursive'));
    const plain = (content) =>
      content === undefined ? NOT_FOUND : reply(inGit(content), 200, { 'content-type': 'text/plain' });
    if (kind === 'git/blobs') {
      const all = [...commits.values()].flatMap(Object.entries);
      const content = all.find(([path, file]) => entryOf(path, file).sha === id)?.[1];
      return headers.accept === 'application/vnd.github.raw+json' ? plain(content) : json({ encoding: 'base64' });
    }
    const [, host, ref, path] = /^\/(raw|media)\/acme\/kiln\/([^/]+)\/(.+)/.exec(pathname) ?? [];
    const file = (ref === branch ? files : commits.get(ref))?.[decodeURIComponent(path)];
    return plain(host === 'media' ? file?.lfs : file);
  }

  const server = await serveSite({ '*': (request, response) => route(request)(request, response) });
  const rawBaseUrl = `${server.origin}/raw/acme/kiln/${branch}`;
  const source = {
    type: 'github-tree',
    owner: 'acme',
    repo: 'kiln',
    ref: branch,
    apiBaseUrl: `${server.origin}/api/v3`,
    rawBaseUrl,
  };
  return Object.assign(server, { files, head, source });
}
