import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { FetchError, UsageError } from '../../../src/engine/base/errors.ts';
import { parseWebUrl } from '../../../src/engine/url/web-url.ts';
import { bareHost, portOf } from '../connection.ts';
import { nonPublicKind } from './address-range.ts';

export interface GuardOptions {
  /** Hosts, each with a port or without, that the user lets through whatever their address. */
  allowHosts?: string[];
  resolve?(name: string): Promise<string[]>;
  /** Why an address is refused, in a word. */
  objection?(address: string, port: number): string | undefined;
}

const resolveName = async (name: string) => (await lookup(name, { all: true })).map(({ address }) => address);

function parseHost(text: string): { hostname: string; port?: number } {
  const url = /[/@?#*\s]/.test(text) ? undefined : parseWebUrl(`http://${text}`);
  if (!url)
    throw new UsageError(`${JSON.stringify(text)} is not a host; expected one such as wiki.corp or localhost:3000`);
  return { hostname: url.hostname, port: /:\d+$/.test(text) ? portOf(url) : undefined };
}

export class GuardRefusal extends FetchError {
  constructor(message: string) {
    super('refused', message, { detail: 'guard' });
  }
}

/** Keeps the requests that an agent asks for on the public internet. */
export class AddressGuard {
  /** The hosts that it has refused. */
  readonly refused = new Set<string>();
  private readonly allowed;

  constructor(private readonly options: GuardOptions = {}) {
    this.allowed = (options.allowHosts ?? []).map(parseHost);
  }

  /** Whether the host needs no look-up: the user allows it, or it is a public address. Throws for any other address. */
  admitsAsWritten(url: URL): boolean {
    const port = portOf(url);
    if (this.allowed.some((host) => host.hostname === url.hostname && (host.port ?? port) === port)) return true;
    // URL has already turned decimal, octal and other spellings into the usual one.
    if (!isIP(bareHost(url))) return false;
    this.check(bareHost(url), url);
    return true;
  }

  /** What to connect to for `url`. Looking the name up a second time would let its owner answer differently. */
  async destinations(url: URL): Promise<string[]> {
    if (this.admitsAsWritten(url)) return [bareHost(url)];
    const addresses = await (this.options.resolve ?? resolveName)(url.hostname);
    if (!addresses.length) throw new Error(`${url.hostname} has no address`);
    for (const address of addresses) this.check(address, url);
    return addresses;
  }

  private check(address: string, url: URL): void {
    const kind = (this.options.objection ?? nonPublicKind)(address, portOf(url));
    if (!kind) return;
    this.refused.add(url.host);
    throw new GuardRefusal(
      `${url.host} is a ${kind} address, which an agent or a package may not reach unless the user allows it.`,
    );
  }
}
