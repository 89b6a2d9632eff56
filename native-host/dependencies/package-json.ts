import { join } from 'node:path';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod';
import { UsageError } from '../../src/engine/base/errors.ts';
import { textIn } from './ecosystem.ts';

export function packageJson<Schema extends z.ZodType>(folder: string, schema: Schema): z.output<Schema> {
  const path = join(folder, 'package.json');
  const [json, errors] = [textIn(path), [] as ParseError[]];
  const value: unknown = parse(json, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error)
    throw new UsageError(
      `${path} is not valid JSON: ${printParseErrorCode(error.error)} at line ${json.slice(0, error.offset).split('\n').length}`,
    );
  const { data, error: wrong } = schema.safeParse(value);
  if (wrong) throw new UsageError(`${[path, ...wrong.issues[0]!.path].join(': ')}: ${wrong.issues[0]!.message}`);
  return data;
}
