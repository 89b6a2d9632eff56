import * as z from 'zod';
import { FetchError, hasFetchCode } from '../../../base/errors.ts';
import { sha256 } from '../../../base/hash.ts';
import { LIMITS } from '../../../base/limits.ts';
import { documentNamed } from '../../../formats/index.ts';
import type { Loaded } from '../../../load/loader.ts';
import type { Load } from '../../../load/retry.ts';
import { encodePath } from '../../../url/web-url.ts';
import { blobShaOf, type GitHubApi } from './api.ts';
import { lfsHashIn } from './lfs.ts';

export const fileSchema = z.object({ repoPath: z.string(), blobSha: z.string(), commit: z.string() });

type RepositoryFile = z.output<typeof fileSchema>;

/** The hosts beside the API that serve a repository's files. */
export interface FileHosts {
  /** Undefined where no raw host is known. `isPinned`: it serves that very commit. */
  rawAt(commit: string): { url: string; isPinned: boolean; takesToken: boolean } | undefined;
  /** Serves the files in Git LFS. */
  mediaAt(commit: string): string;
}

interface Download {
  loaded: Loaded;
  /** It is the version that the commit has. */
  exact: boolean;
}

const maxBytesOf = ({ repoPath }: RepositoryFile) => documentNamed(repoPath)?.binary.maxBytes ?? LIMITS.pageBytes;

/** For `catch` on an optional request, which fails so where another would wait out a rate limit. */
function unlessLimited(error: unknown): undefined {
  if (!hasFetchCode(error, 'http')) throw error;
}

/** Downloads the files of one repository, for one crawl. */
export class RepositoryFiles {
  private isRawLimited = false;

  constructor(
    private readonly hosts: FileHosts,
    private readonly api: GitHubApi,
    private readonly load: Load,
  ) {}

  async download(file: RepositoryFile): Promise<Download> {
    const download = await this.fromGit(file);
    const lfsHash = lfsHashIn(download.loaded.bytes);
    return lfsHash ? { ...download, loaded: await this.fromLfs(file, lfsHash) } : download;
  }

  /** The raw host costs no API quota. The API serves when that host refuses, or may have moved on from the commit. */
  private async fromGit(file: RepositoryFile): Promise<Download> {
    let served = this.isRawLimited
      ? undefined
      : await this.fromRawHost(file, true).catch((error: unknown) => {
          unlessLimited(error);
          this.isRawLimited = true;
          return undefined;
        });
    if (served?.exact) return served;
    const request = { maxBytes: maxBytesOf(file), isOptional: this.isRawLimited };
    const blob = await this.api.blob(file.blobSha, request).catch(unlessLimited);
    if (blob?.status === 200) return { loaded: blob, exact: true };
    if (!blob) {
      // Both are limited. The API's limit lasts up to an hour, so the raw host is the one to wait for.
      this.isRawLimited = false;
      served = await this.fromRawHost(file, false);
    }
    if (served?.loaded.status === 200) return served;
    throw new FetchError('http', `HTTP ${(served?.loaded ?? blob!).status}`);
  }

  private async fromRawHost(file: RepositoryFile, isOptional: boolean): Promise<Download | undefined> {
    const raw = this.hosts.rawAt(file.commit);
    if (!raw) return undefined;
    const loaded = await this.load(`${raw.url}/${encodePath(file.repoPath)}`, {
      expect: 'anything',
      headers: raw.takesToken ? this.api.authorization : {},
      maxBytes: maxBytesOf(file),
      isOptional,
    });
    return {
      loaded,
      exact: loaded.status === 200 && (raw.isPinned || (await blobShaOf(loaded.bytes)) === file.blobSha),
    };
  }

  private async fromLfs(file: RepositoryFile, hash: string): Promise<Loaded> {
    const loaded = await this.load(`${this.hosts.mediaAt(file.commit)}/${encodePath(file.repoPath)}`, {
      expect: 'anything',
      headers: this.api.authorization,
      maxBytes: maxBytesOf(file),
    });
    if (loaded.status === 200 && (await sha256(loaded.bytes)) === hash) return loaded;
    const answer = loaded.status === 200 ? 'with another file' : `HTTP ${loaded.status}`;
    throw new FetchError('http', `The file is kept in Git LFS, whose host answers ${answer}`);
  }
}
