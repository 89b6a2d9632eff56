import type { ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { CorpusCatalog } from '../corpora/catalog.ts';
import type { AddressGuard } from '../loaders/guard/address-guard.ts';
import type { Call } from './jobs.ts';
import type { Reply } from './reply.ts';

/** What the tools of one server share. */
export interface Served {
  catalog: CorpusCatalog;
  /** A guard for one load or crawl. There is none when the user allows every address. */
  newGuard(): AddressGuard | undefined;
  /** How the approval page and the extension's log name the agent. */
  clientName(): string;
  /** Aborts when the client has gone. */
  closing: AbortSignal;
}

export interface Tool<Input extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  run(input: z.output<z.ZodObject<Input>>, call: Call): Promise<Reply>;
}

export const tool = <Input extends z.ZodRawShape>(definition: Tool<Input>): Tool => definition as unknown as Tool;

export const READS_FOLDERS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

export const shortText = z.string().min(1).max(8000);
export const offset = z.int().min(0).default(0).describe('Where to go on, as the previous reply gave it.');
export const browser = z
  .boolean()
  .default(false)
  .describe(
    'Asks the user to share the site from their own browser, with its login. A shared site or a login wall leads there by itself.',
  );
