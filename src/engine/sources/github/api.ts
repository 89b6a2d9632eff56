import * as z from 'zod';
import { toText } from '../../base/bytes.ts';
import { FetchError, OffprintError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { tryOr } from '../../base/try-or.ts';
import type { Loaded } from '../../load/loader.ts';
import type { Load } from '../../load/retry.ts';

const sha = z.string().regex(/^\w+$/);
const treeSchema = z.object({
  truncated: z.boolean().default(false),
  tree: z.array(z.object({ path: z.string(), mode: z.string().optional(), type: z.string(), sha })),
});

export type TreeEntry = z.output<typeof treeSchema>['tree'][number];

const TOKEN_ADVICE = 'The command and the library take a token in GITHUB_TOKEN';

/** One repository in GitHub's REST API. */
export class GitHubApi {
  constructor(
    /** Ends in `/repos/OWNER/REPO`. */
    private readonly address: string,
    private readonly load: Load,
    private readonly token: string | undefined,
  ) {}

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

  blob(id: string, maxBytes: number): Promise<Loaded> {
    return this.get(`git/blobs/${id}`, 'raw+json', maxBytes);
  }

  private async tree(request: string) {
    const { bytes } = this.checked(await this.get(`git/trees/${request}`), 'its files');
    const listing = tryOr(() => treeSchema.parse(JSON.parse(toText(bytes))), undefined);
    if (listing) return listing;
    throw this.notGitHub();
  }

  private async get(path: string, media?: string, maxBytes: number = LIMITS.pageBytes): Promise<Loaded> {
    // No API version is named: GitHub retires each with HTTP 410, but serves its oldest to a request without one.
    const headers = {
      accept: media ? `application/vnd.github.${media}` : 'application/vnd.github+json',
      ...authorization(this.token),
    };
    return this.load(`${this.address}/${path}`, { expect: 'anything', headers, maxBytes }).catch((error: unknown) => {
      if (this.token || !(error instanceof OffprintError) || error.code !== 'throttled') throw error;
      throw new OffprintError('throttled', `${error.message} ${TOKEN_ADVICE}, which raises GitHub's hourly limit.`);
    });
  }

  private checked(loaded: Loaded, wanted: string): Loaded {
    if (loaded.status === 200) return loaded;
    const why: Record<number, string> = {
      401: 'The token is wrong or has expired.',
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

export const authorization = (token: string | undefined): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};

/** The name that git gives these bytes. */
export async function blobShaOf(bytes: Uint8Array): Promise<string> {
  const object = await new Blob([`blob ${bytes.length}\0`, bytes as Uint8Array<ArrayBuffer>]).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', object));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
