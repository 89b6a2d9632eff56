// The check alone: nothing here can open a connection or ask a name server.
import { expect, test } from 'vitest';
import { AddressGuard } from '../../../native-host/loaders/guard/address-guard.ts';

const check = (host, answers = [], allowHosts) =>
  new AddressGuard({ allowHosts, resolve: async () => answers }).destinations(new URL(`http://${host}/`));

const REFUSED = {
  loopback:
    '127.0.0.1 127.255.0.9 127.1 2130706433 0x7f000001 0177.0.0.1 127.0.0.1. ①②⑦.0.0.1 %31%32%37.0.0.1 [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] [::ffff:7f00:1] [64:ff9b::7f00:1]',
  private:
    '10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 3232235777 100.64.0.1 [fd12::1] [fec0::1] [::ffff:10.0.0.1] [64:ff9b::a00:1]',
  'link-local': '169.254.1.1 0xa9fe0101 [fe80::1] [::ffff:169.254.1.1]',
  reserved:
    '0 0.0.0.0 0.1.2.3 192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 [::] [::7f00:1] [::ffff:0:7f00:1] [ff02::1] [2002:7f00:1::] [2001::1] [2001:db8::1] [64:ff9b:1::1]',
};

test.each(Object.entries(REFUSED))('refuses every spelling of a %s address', async (kind, hosts) => {
  for (const host of hosts.split(' ')) await expect(check(host), host).rejects.toThrow(`is a ${kind} address`);
});

test('passes public addresses, also those next to a refused range', async () => {
  for (const host of '9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.128.0.0 [2600::1] [::ffff:b00:1] [64:ff9b::b00:1]'.split(
    ' ',
  ))
    expect(await check(host), host).toHaveLength(1);
});

test('judges a name by all its addresses, and gives those to connect to', async () => {
  expect(await check('docs.test', ['11.0.0.1', '2600::1'])).toEqual(['11.0.0.1', '2600::1']);
  await expect(check('docs.test', ['11.0.0.1', '10.0.0.1'])).rejects.toThrow('docs.test is a private address');
  await expect(check('docs.test', ['fe80::1%eth0'])).rejects.toThrow('link-local');
  await expect(check('docs.test', ['::ffff:192.168.0.1'])).rejects.toThrow('private');
  await expect(check('docs.test', ['nonsense'])).rejects.toThrow('malformed');
  await expect(check('docs.test', [])).rejects.toThrow('no address');
});

test('an allowed host lets through that host and port only', async () => {
  const allowed = ['Wiki.Test', 'dev.test:80', '[::1]:3000'];
  for (const host of ['wiki.test', 'wiki.test:8080', 'dev.test', '[::1]:3000'])
    expect(await check(host, ['10.0.0.1'], allowed)).toHaveLength(1);
  for (const host of ['a.wiki.test', 'wiki.test.other.test', 'dev.test:81', '[::1]:3001'])
    await expect(check(host, ['10.0.0.1'], allowed), host).rejects.toThrow('may not reach');
  for (const wrong of ['http://wiki.test', '*.test', ''])
    expect(() => new AddressGuard({ allowHosts: [wrong] })).toThrow('is not a host');
});
