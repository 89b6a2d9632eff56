declare module '@mozilla/readability/JSDOMParser.js' {
  /** The small XHTML parser that Readability ships for runtimes without a DOM. */
  export default class JSDOMParser {
    parse(xhtml: string, url?: string): Document;
  }
}
