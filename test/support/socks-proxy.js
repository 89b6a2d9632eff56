// A SOCKS5 proxy on loopback that leads every connection to one site.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';

const [NO_LOGIN, PASSWORD] = [0, 2];
const BY_NAME = 3;

/** `asked` has the hosts that clients wanted, and `logins` what they signed in with. */
export async function serveSocks(site) {
  const [asked, logins] = [[], []];
  async function serve(client) {
    const next = async () => (await once(client, 'data'))[0];
    const method = (await next()).subarray(2).includes(PASSWORD) ? PASSWORD : NO_LOGIN;
    client.write(Uint8Array.of(5, method));
    if (method === PASSWORD) {
      const login = await next();
      logins.push(`${login.subarray(2, 2 + login[1])}:${login.subarray(3 + login[1])}`);
      client.write(Uint8Array.of(1, 0));
    }
    const request = await next();
    asked.push(request[3] === BY_NAME ? `${request.subarray(5, -2)}` : request.subarray(4, -2).join('.'));
    client.write(Uint8Array.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    pipeline(client, connect(site.port, '127.0.0.1'), client, () => {});
  }
  const server = createServer((client) => serve(client).catch(() => client.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { host: `127.0.0.1:${server.address().port}`, asked, logins };
}
