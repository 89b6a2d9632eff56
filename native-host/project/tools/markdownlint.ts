// Offprint's blocks have long lines and no top heading, which would fail a project's markdownlint check.
import { join } from 'node:path';
import { AGENTS } from '../agents-file.ts';
import { CLAUDE, GEMINI } from '../imports.ts';
import { fileOfProject, surroundBlock } from '../marked-file.ts';
import type { Tool } from './tool.ts';

const SWITCHES = ['<!-- markdownlint-disable -->', '<!-- markdownlint-restore -->'] as const;

/** The tool, which now also passes over the blocks in the files that agents read. */
export const sparingBlocks = (tool: Tool): Tool => ({
  ...tool,
  keepAway(home) {
    const { root, dir, names } = home;
    const paths = [AGENTS, CLAUDE, GEMINI].flatMap((name) =>
      dir === root && names.includes(name) ? join(root, name) : [],
    );
    return [...paths.filter((path) => surroundBlock(fileOfProject(root, path), ...SWITCHES)), ...tool.keepAway(home)];
  },
});
