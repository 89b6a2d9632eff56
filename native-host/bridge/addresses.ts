// Each running host, one for each browser profile, leaves a note of where it listens.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { removeFile, statOf, writeAtomically } from '../folder/disk.ts';
import { configFolder } from './config-folder.ts';

/** macOS allows 104 bytes for the path of a socket. */
const LONGEST_SOCKET_PATH = 100;

const noteSchema = z.object({ version: z.literal(1), socket: z.string(), token: z.string(), pid: z.number() });

/** Windows lets other users open a pipe, so a client also has to show the token, which only this user can read. */
export type HostAddress = z.output<typeof noteSchema> & { note: string };

const hostsFolder = () => join(configFolder(), 'hosts');

function socketFor(name: string): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\offprint-${name}`;
  const path = join(hostsFolder(), `${name}.sock`);
  const fits = Buffer.byteLength(path) <= LONGEST_SOCKET_PATH;
  return fits ? path : join(fs.mkdtempSync(join(tmpdir(), 'offprint-')), 'host.sock');
}

export function newAddress(): HostAddress {
  fs.mkdirSync(hostsFolder(), { recursive: true, mode: 0o700 });
  fs.chmodSync(hostsFolder(), 0o700);
  const name = randomBytes(6).toString('hex');
  const [note, token] = [join(hostsFolder(), `${name}.json`), randomBytes(32).toString('hex')];
  return { version: 1, socket: socketFor(name), token, pid: process.pid, note };
}

/** Call once the socket listens. */
export function announce({ note, ...address }: HostAddress): void {
  if (process.platform !== 'win32') fs.chmodSync(address.socket, 0o600);
  writeAtomically(note, JSON.stringify(address));
}

export function withdraw({ note, socket }: HostAddress): void {
  removeFile(note);
  if (process.platform === 'win32' || !statOf(socket)?.isSocket()) return;
  removeFile(socket);
  if (dirname(socket) !== dirname(note) && !fs.readdirSync(dirname(socket)).length) fs.rmdirSync(dirname(socket));
}

function readNote(note: string): HostAddress[] {
  try {
    const address = noteSchema.parse(JSON.parse(fs.readFileSync(note, 'utf8')));
    // After a restart, another user could put a socket where one in the temporary folder was.
    const owner = process.platform === 'win32' ? undefined : statOf(address.socket)?.uid;
    return owner === undefined || owner === process.getuid!() ? [{ ...address, note }] : [];
  } catch {
    return [];
  }
}

export function announcedHosts(): HostAddress[] {
  const names = statOf(hostsFolder())?.isDirectory() ? fs.readdirSync(hostsFolder()) : [];
  return names.filter((name) => name.endsWith('.json')).flatMap((name) => readNote(join(hostsFolder(), name)));
}
