import { toBytes } from '../base/bytes.ts';
import { shortHash } from '../base/hash.ts';

const LONGEST_NAME_BYTES = 100;
const UNPORTABLE = /[<>:"/\\|?*\p{Cc}\p{Cs}\p{Cn}\p{Bidi_Control}\u200b-\u200d\u2028\u2029\ufeff]/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))/i;
/** Markdown files that coding agents load as instructions, wherever they find them. */
const INSTRUCTIONS =
  /^((agents?|claude|gemini|qwen|codex|warp|crush|iflow|skill|conventions|copilot-instructions)(\.(local|override))?|.*\.(instructions|prompt|agent|chatmode))$/;

interface Room {
  /** In bytes. */
  longest?: number;
}

/** Equal for names that some file system takes for the same. */
export const foldName = (name: string): string => name.normalize('NFKC').toUpperCase().toLowerCase();

function shorten(name: string, longest: number): string {
  if (toBytes(name).length <= longest) return name;
  const characters = [...name].slice(0, longest);
  while (toBytes(characters.join('')).length > longest - 9) characters.pop();
  return `${characters.join('')}-${shortHash(name)}`;
}

/** One file or folder name that Windows, macOS and Linux all take, and none hides. */
export function portableName(text: string, { longest = LONGEST_NAME_BYTES }: Room = {}): string {
  const name = text
    .replace(UNPORTABLE, '_')
    .normalize('NFC')
    .replace(/^[.\s]|[.\s]$/g, '_')
    .replace(/~(?=\d+(\.|$))/g, '_')
    .replace(WINDOWS_DEVICE, '$&_');
  return shorten(name, longest) || '_';
}

export function markdownName(stem: string, room?: Room): string {
  const name = portableName(stem, room);
  return `${name}${INSTRUCTIONS.test(foldName(name)) ? '-page' : ''}.md`;
}
