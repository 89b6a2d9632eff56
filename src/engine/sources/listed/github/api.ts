import * as z from 'zod';
import { toText } from '../../../base/bytes.ts';
import { FetchError, OffprintError } from '../../../base/errors.ts';
import { tryOr } from '../../../base/try-or.ts';
import type { Loaded, LoadRequest } from '../../../load/loader.ts';
import type { Load } from '../../../load/retry.ts';

const sha = z.string().regex(/^\w+$/);
const treeSchema = z.object({
  truncated: z.boolean().default(false),
  tree: z.array(z.object({ path: z.string(), mode: z.string().optional(), type: z.string(), sha })),
});

export type TreeEntry = z.output<typeof treeSchema>['tree'][number];

const TOKEN_ADVICE = 'The command and the library take a token in GITHUB_TOKEN';
const BAD_TOKEN = 'The token is wrong or has expired.';

/** One repository in GitHub's REST API. */
export class GitHubApi {
  private isTokenRefused = false;

  constructor(
    /** Ends in `/repos/OWNER/REPO`. */
    private readonly address: string,
    private readonly load: Load,
    private readonly token: string | undefined,
  ) {}

  /** The header for GitHub's own hosts, until GitHub refuses the token. */
  get authorization(): Record<string, string> {
    return this.token && !this.isTokenRefused ? { authorization: `Bearer ${this.token}` } : {};
  }

  async commitOf(ref: string): Promise<string> {
    const loaded = await this.get(`commits/${encodeURIComponent(ref)}`, 'sha');
    const text = toText(this.checked(loaded, `the branch, tag or commit "${ref}"`).bytes).trim();
    if (/^[0-9a-f]{40,64}$/.test(text)) return text;
    throw this.notGitHub();
  }

  /** Undefined also where the server is no GitHub. A refusal is thrown, since it may be the rate limit. */
  async commitIfThere(ref: string): Promise<string | undefined> {
    const loaded = await this.get(`commits/${encodeURIComponent(ref)}`, 'sha');
    if (loaded.headers['x-github-request-id'] && (loaded.status === 401 || loaded.status === 403))
      this.checked(loaded, ref);
    return /^[0-9a-f]{40,64}$/.exec(toText(loaded.bytes).trim())?.[0];
  }

  /** Every entry but the folders. A listing that GitHub cuts short is asked for again, folder by folder. */
  async entriesOf(
    tree: string,
    mayHoldFiles: (folder: string) => boolean,
    gaps: string[],
    prefix = '',
  ): Promise<TreeEntry[]> {
    const whole = await this.tree(`${tree}?recursive=1`);
    const listing = whole.truncated ? await this.tree(tree) : whole;
    if (listing.truncated) gaps.push(`GitHub lists only a part of the folder /${prefix}, so files may be missing.`);
    const entries = listing.tree.map((entry) => ({ ...entry, path: prefix + entry.path }));
    const parts = [entries.filter(({ type }) => type !== 'tree')];
    for (const { type, path, sha } of whole.truncated ? entries : [])
      if (type === 'tree' && mayHoldFiles(`${path}/`))
        parts.push(await this.entriesOf(sha, mayHoldFiles, gaps, `${path}/`));
    return parts.flat();
  }

  blob(id: string, request: Pick<LoadRequest, 'maxBytes' | 'isOptional'>): Promise<Loaded> {
    return this.get(`git/blobs/${id}`, 'raw+json', request);
  }

  private async tree(request: string) {
    const { bytes } = this.checked(await this.get(`git/trees/${request}`), 'its files');
    const listing = tryOr(() => treeSchema.parse(JSON.parse(toText(bytes))), undefined);
    if (listing) return listing;
    throw this.notGitHub();
  }

  private async get(path: string, media?: string, request: Partial<LoadRequest> = {}): Promise<Loaded> {
    // No API version is named: GitHub retires each with HTTP 410, but serves its oldest to a request without one.
    const accept = media ? `application/vnd.github.${media}` : 'application/vnd.github+json';
    const ask = (headers: Record<string, string>) =>
      this.load(`${this.address}/${path}`, { ...request, expect: 'anything', headers: { accept, ...headers } }).catch(
        (error: unknown) => {
          if (headers['authorization'] || !(error instanceof OffprintError) || error.code !== 'throttled') throw error;
          const advice = this.token ? `${BAD_TOKEN} A valid one` : `${TOKEN_ADVICE}, which`;
          throw new OffprintError('throttled', `${error.message} ${advice} raises GitHub's hourly limit.`);
        },
      );
    const { authorization } = this;
    const loaded = await ask(authorization);
    if (loaded.status !== 401 || !authorization['authorization']) return loaded;
    // GitHub refuses a bad token even for a public repository. A private one then seems not to exist.
    const anonymous = await ask({});
    if (anonymous.status === 404) return loaded;
    this.isTokenRefused = true;
    return anonymous;
  }

  private checked(loaded: Loaded, wanted: string): Loaded {
    if (loaded.status === 200) return loaded;
    const why: Record<number, string> = {
      401: BAD_TOKEN,
      403: 'A rate limit was hit, or access is refused.',
      404: `The repository or ${wanted} does not exist, or it is private. ${this.token ? 'The token may lack access to it' : TOKEN_ADVICE}.`,
      409: 'The repository is empty.',
      422: `It cannot find ${wanted}.`,
    };
    throw new FetchError('http', `${this.address} answers HTTP ${loaded.status}. ${why[loaded.status] ?? ''}`.trim());
  }

  private notGitHub(): FetchError {
    return new FetchError('http', `${this.address} does not answer as GitHub's API does.`);
  }
}

/** The name that git gives these bytes. */
export async function blobShaOf(bytes: Uint8Array): Promise<string> {
  const object = await new Blob([`blob ${bytes.length}\0`, bytes as Uint8Array<ArrayBuffer>]).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', object));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
