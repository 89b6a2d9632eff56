import { html, Parser, type ParserOptions, Token, Tokenizer, TokenizerMode, type TreeAdapterTypeMap } from 'parse5';
import { intern } from '../../base/memoize.ts';
import { PlainTags } from './plain-tags.ts';

const { TAG_ID, NS } = html;
const PLAIN_TEXT = /[^<&\r\0]*/y;
const RAW_TEXT = /[^<\r\0]+/y;
const QUOTED_VALUE = /[^"&\r\0]+/y;
const UNQUOTED_VALUE = /[^\s&>\0]+/y;
/** parse5 does not export its insertion modes. */
const [IN_BODY, IN_CELL] = [6, 14];
const FORMATTING = new Set([TAG_ID.A, TAG_ID.B, TAG_ID.CODE, TAG_ID.EM, TAG_ID.I, TAG_ID.STRONG]);
/** The parser changes these tokens or their attributes, as it does those within a foreign element. */
const REWRITTEN = new Set([TAG_ID.SVG, TAG_ID.MATH, TAG_ID.IMAGE, TAG_ID.HTML, TAG_ID.BODY]);
/** The standard treats the fourth of the same formatting elements differently. */
const MOST_HELD_OPEN = 3;

/**
 * parse5 steps through its state machine one character at a time. This reads plain text and plain tags whole, and
 * builds well-nested inline elements, which are most of a page, by itself. All else is left to parse5.
 */
class QuickTokenizer<Nodes extends TreeAdapterTypeMap> extends Tokenizer {
  readonly #parser: Parser<Nodes>;
  readonly #tags = new PlainTags();
  /** Inline elements that are open, and not yet on the parser's stack. */
  readonly #held: { element: Nodes['element']; token: Token.TagToken }[] = [];

  constructor(parser: Parser<Nodes>) {
    super({}, parser);
    this.#parser = parser;
    this.preprocessor.bufferWaterline = Infinity;
  }

  protected override _stateData(codePoint: number): void {
    const { preprocessor } = this;
    const start = preprocessor.pos;
    // They differ at a carriage return, a surrogate pair and the end.
    const end = preprocessor.html.charCodeAt(start) === codePoint ? this.#readPlain(preprocessor.html, start) : start;
    if (end > start) preprocessor.pos = end - 1;
    else super._stateData(codePoint);
  }

  protected override _stateRawtext(codePoint: number): void {
    super._stateRawtext(codePoint);
    this.#takeRestOfRun(RAW_TEXT);
  }

  protected override _stateScriptData(codePoint: number): void {
    super._stateScriptData(codePoint);
    this.#takeRestOfRun(RAW_TEXT);
  }

  protected override _stateAttributeValueDoubleQuoted(codePoint: number): void {
    super._stateAttributeValueDoubleQuoted(codePoint);
    this.#takeRestOfRun(QUOTED_VALUE);
  }

  protected override _stateAttributeValueUnquoted(codePoint: number): void {
    super._stateAttributeValueUnquoted(codePoint);
    this.#takeRestOfRun(UNQUOTED_VALUE);
  }

  /** If the character just read was an ordinary one, so that it joined a run, all such that follow it join too. */
  #takeRestOfRun(ordinary: RegExp): void {
    const { preprocessor } = this;
    ordinary.lastIndex = preprocessor.pos;
    if (!ordinary.test(preprocessor.html)) return;
    this.runEnd = ordinary.lastIndex;
    preprocessor.pos = ordinary.lastIndex - 1;
  }

  protected override emitCurrentTagToken(): void {
    const token = this.currentToken as Token.TagToken;
    token.tagName = intern(token.tagName);
    for (const attribute of token.attrs) attribute.name = intern(attribute.name);
    super.emitCurrentTagToken();
  }

  /** Returns where the first thing stands that only parse5 can read. */
  #readPlain(source: string, start: number): number {
    let at = start;
    while (this.state === TokenizerMode.DATA) {
      if (source.charCodeAt(at) === 0x3c) {
        const tag = this.#tags.at(source, at);
        if (!tag) break;
        if (this.currentCharacterToken) this._emitCurrentCharacterToken(null);
        if (!this.#buildInline(tag.token)) this.#emit(tag.token);
        at += tag.written.length;
        continue;
      }
      if (!this.#isInFlow()) break;
      PLAIN_TEXT.lastIndex = at;
      if (!PLAIN_TEXT.test(source) || PLAIN_TEXT.lastIndex === at) break;
      const text = source.slice(at, (at = PLAIN_TEXT.lastIndex));
      if (this.currentCharacterToken) this._emitCurrentCharacterToken(null);
      this.#parser.treeAdapter.insertText(this.#parent(), text);
    }
    this.#handOver();
    return at;
  }

  /** Whether text and inline elements simply go into the current element. */
  #isInFlow(): boolean {
    const { insertionMode, framesetOk, skipNextNewLine } = this.#parser;
    const mode: number = insertionMode;
    return (
      (mode === IN_BODY || mode === IN_CELL) && !framesetOk && !skipNextNewLine && !this.#parser['currentNotInHTML']
    );
  }

  #parent(): Nodes['parentNode'] {
    const held = this.#held;
    if (held.length) return held[held.length - 1]!.element;
    this.#parser._reconstructActiveFormattingElements();
    return this.#parser.openElements.currentTmplContentOrNode!;
  }

  #buildInline(token: Token.TagToken): boolean {
    const held = this.#held;
    if (token.type === Token.TokenType.END_TAG)
      return held.length > 0 && held[held.length - 1]!.token.tagID === token.tagID && !!held.pop();
    if (token.tagID !== TAG_ID.SPAN && !this.#mayHoldFormatting(token)) return false;
    if (held.length === MOST_HELD_OPEN || !this.#isInFlow()) return false;
    const { treeAdapter } = this.#parser;
    const element = treeAdapter.createElement(token.tagName, NS.HTML, token.attrs);
    treeAdapter.appendChild(this.#parent(), element);
    held.push({ element, token });
    return true;
  }

  #mayHoldFormatting({ tagID }: Token.TagToken): boolean {
    if (!FORMATTING.has(tagID)) return false;
    const { newest } = this.#parser.activeFormattingElements;
    if (newest && 'token' in newest) return false;
    return tagID !== TAG_ID.A || !this.#held.some(({ token }) => token.tagID === TAG_ID.A);
  }

  /** Brings the parser to where it would be had it opened the held elements itself. */
  #handOver(): void {
    if (!this.#held.length) return;
    const { openElements, activeFormattingElements } = this.#parser;
    for (const { element, token } of this.#held.splice(0)) {
      openElements.push(element, token.tagID);
      if (token.tagID !== TAG_ID.SPAN) activeFormattingElements.pushElement(element, token);
    }
  }

  #emit(shared: Token.TagToken): void {
    this.#handOver();
    const isRewritten = this.#parser['currentNotInHTML'] || REWRITTEN.has(shared.tagID);
    const token = isRewritten ? { ...shared, attrs: shared.attrs.map((attribute) => ({ ...attribute })) } : shared;
    if (token.type === Token.TokenType.END_TAG) return this.handler.onEndTag(token);
    this.lastStartTagName = token.tagName;
    this.handler.onStartTag(token);
  }
}

/** As parse5's `parse`, without source locations. Elements may share their list of attributes. */
export function parseQuickly<Nodes extends TreeAdapterTypeMap>(
  source: string,
  options: ParserOptions<Nodes>,
): Nodes['document'] {
  const parser = new Parser(options);
  parser.tokenizer = new QuickTokenizer(parser);
  parser.tokenizer.write(source, true);
  return parser.document;
}
