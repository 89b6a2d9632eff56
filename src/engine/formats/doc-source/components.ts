// Writes each component as its HTML would be converted. Of an unknown one, the name and all text stay.
import { alertNamedIn } from '../../html/constructs/callout.ts';
import { dedented, indented, paragraphs } from '../../markdown/text-layout.ts';
import { fenced } from '../../markdown/write/rules/code.ts';
import { tableOf, valueOf } from './attributes.ts';
import { callout, label } from './blocks.ts';
import type { HiddenCode } from './hidden-code.ts';
import type { Component } from './jsx.ts';

const CALLOUT = /^(Callout|Admonition|Alert|Aside|Banner|Notice|Pitfall)$/;
const PROPERTY = /^(Param(eter)?|Prop(erty)?|Option|Attribute|\w*Field)$/;
/** It only arranges what it holds, so its name says nothing. */
const LAYOUT =
  /(^|[a-z.])(Tabs?|TabItem|Steps|Section|Fragment|Intro|Group|Grid|List|Cards|Columns?|Col|Row|Box|Frame|Figure|Container|Wrapper|Accordions|Sandpack|Link|Table|Code|CodeBlock)$|^ClientOnly$/;
const TITLES = ['title', 'label', 'heading', 'summary', 'caption'];
const PRESENTATION =
  /^(class(Name)?|style|id|key|icon|size|width|height|colou?r|cols|variant|group(Id)?|syncKey|(default)?[vV]alue|slot|target|rel|lang(uage)?)$|[:@]/;
const MARKS: Record<string, string> = { Check: '✓', Cross: '✗' };

export interface Surroundings {
  code: HiddenCode;
  /** The text of a component that is another document. */
  partial(name: string): string | undefined;
}

type Child = Component | string;

const wordsOf = (name: string): string =>
  name.replace(/.*\./, '').replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);

class Writer {
  constructor(private readonly around: Surroundings) {}

  /** `labels` are those that a set of tabs has for its panels. */
  children(children: Child[], parent?: Component): string {
    const labels = parent ? this.labelsOf(parent) : [];
    const panels = children.filter((child) => typeof child !== 'string').length;
    // `done` ends with the last block, and `line` is the text since.
    let [done, line, at, steps, afterBlock] = ['', '', 0, 0, false];
    for (const child of children) {
      if (typeof child === 'string') {
        if (!afterBlock) line += child;
        else if (child.trim()) [line, afterBlock] = [child.replace(/^[ \t]*\n?(?:[ \t]*\n)*/, '\n\n'), false];
        continue;
      }
      const opensParent = !!parent && !at && !line.trim() && child.source.includes('\n');
      const isBlock: boolean = child.endsLine && (child.margin !== undefined || afterBlock || opensParent);
      const text = isBlock
        ? this.block(child, labels.length === panels ? labels[at] : undefined, child.name === 'Step' ? ++steps : 0)
        : this.inline(child);
      const margin = child.margin ?? '';
      if (!isBlock) line += text;
      else if (/[^\s>]/.test(margin)) done += line + indented(text, margin.replace(/[^\s>]/g, ' '));
      else {
        done += line.slice(0, Math.max(0, line.length - margin.length)).trimEnd();
        if (text) done += (done && `\n${margin.trimEnd()}\n`) + margin + indented(text, margin);
      }
      [line, at, afterBlock] = [isBlock ? '' : line, at + 1, isBlock];
    }
    return labels.length && !panels ? this.withLabelledFences(line, labels) : done + line;
  }

  /** A set of tabs may hold nothing but a fence for each label. */
  private withLabelledFences(text: string, labels: string[]): string {
    const lines = text.split('\n');
    const fences = lines.filter((line) => this.around.code.isBlock(line));
    const labelled = (line: string) => `\n${/^\s*/.exec(line)![0]}${label(labels[fences.indexOf(line)])}\n\n${line}`;
    return fences.length === labels.length
      ? lines.map((line) => (fences.includes(line) ? labelled(line) : line)).join('\n')
      : text;
  }

  private value({ attributes }: Component, name: string): unknown {
    const written = attributes.get(name);
    return valueOf(written?.startsWith('{') ? this.around.code.restore(written) : written);
  }

  private text(component: Component, ...names: string[]): string | undefined {
    const texts = names.map((name) => {
      const [written = '', value] = [component.attributes.get(name), this.value(component, name)];
      // Markup, as in `title={<b>Hot</b>}`, gives its text.
      if (/^\{\s*</.test(written))
        return written
          .slice(1, -1)
          .replace(/<[^<>]*>/g, '')
          .trim();
      const plain = [value].flat();
      return plain.every((one) => typeof one !== 'object' && one !== undefined) ? plain.join(', ') : '';
    });
    return texts.find((text) => text.trim());
  }

  private labelsOf(tabs: Component): string[] {
    const items = ['items', 'labels', 'values', 'tabs'].map((name) => this.value(tabs, name)).find(Array.isArray) ?? [];
    return items.map((item: { label?: string } | string) =>
      String((typeof item === 'object' ? item?.label : item) ?? ''),
    );
  }

  private body(component: Component): string {
    const [first] = component.children;
    const written = this.children(component.children, component);
    if (typeof first === 'string' && /^[ \t]*\n/.test(first)) return dedented(written);
    // Its first line follows the tag, and so says nothing of the indentation.
    return written.trim().replace(/(?<=\n)(\n*)([^]*)/, (_all, blank: string, rest: string) => blank + dedented(rest));
  }

  /** The attributes that a reader would be shown in some way, apart from the values that are `shown` already. */
  private facts(component: Component, shown: (string | undefined)[]): string {
    const facts = [...component.attributes.keys()].flatMap((name) => {
      const isShown = !PRESENTATION.test(name) || (name === 'value' && !component.children.length);
      const value = isShown && this.value(component, name) !== true && this.text(component, name);
      return value && !shown.includes(value) ? `${name}: ${value.replace(/\s+/g, ' ')}` : [];
    });
    return facts.join(', ');
  }

  private image(component: Component): string | undefined {
    const [alt, source] = [this.text(component, 'alt'), this.text(component, 'src', 'srcLight')];
    return alt === undefined ? undefined : source ? `![${alt}](${encodeURI(source).replace(/%25/g, '%')})` : `*${alt}*`;
  }

  private inline(component: Component): string {
    const [body, href] = [this.body(component), this.text(component, 'href', 'to')];
    const own = this.around.partial(component.name) ?? (body || this.text(component, 'text', ...TITLES));
    // A tooltip's sentence is shown to the reader too.
    const aside = this.facts(component, [own, href]);
    if (own) return (href ? `[${own}](${href})` : own) + (/: \S+ [^:]*$/.test(aside) ? ` (${aside})` : '');
    const facts = this.facts(component, []);
    // With nothing else to show, it may be a component that the sentence speaks of.
    return (
      MARKS[component.name] ??
      this.image(component) ??
      (facts ? `${wordsOf(component.name)} (${facts})` : component.source)
    );
  }

  private property(component: Component, name: string): string {
    const isSet = (flag: string) => this.value(component, flag) === true && flag;
    const fallback = this.text(component, 'default', 'defaultValue');
    const type = this.text(component, 'type');
    const notes = [
      type && `\`${type}\``,
      ...['required', 'optional', 'deprecated'].map(isSet),
      fallback && `default \`${fallback}\``,
    ];
    const about = paragraphs(this.text(component, 'description'), this.body(component));
    const head = `- ${label(name)}${notes.some(Boolean) ? ` (${notes.filter(Boolean).join(', ')})` : ''}`;
    return indented(/^[\p{L}[*]/u.test(about) ? `${head}: ${about}` : paragraphs(head, about), '  ');
  }

  /** What its attributes hold by way of code and tables. Code that builds a table is shown as it is. */
  private data(component: Component): string[] {
    const { code } = this.around;
    const isTable = /Table|Props|Properties|Options/.test(component.name);
    return [...component.attributes].flatMap(([name, written]) => {
      const value = this.value(component, name);
      if (name === 'code' && typeof value === 'string')
        return code.block(fenced(dedented(value), this.text(component, 'lang', 'language') ?? ''));
      if (!isTable || !/^\{\s*[[{]/.test(written) || PRESENTATION.test(name)) return [];
      return tableOf(value) ?? code.block(fenced(code.restore(written).slice(1, -1).trim(), 'js'));
    });
  }

  private block(component: Component, given: string | undefined, step: number): string {
    const { name } = component;
    const partial = this.around.partial(name);
    if (partial !== undefined) return paragraphs(partial, this.body(component));
    const title = this.text(component, ...TITLES);
    const own = this.text(component, 'name', 'path', 'query', 'body', 'header');
    if (PROPERTY.test(name) && own) return this.property(component, own);
    const body = paragraphs(this.text(component, 'description'), ...this.data(component), this.body(component));
    if (CALLOUT.test(name) || (/^[A-Z][a-z]+$/.test(name) && alertNamedIn(name.toLowerCase()) && body))
      return callout(
        this.text(component, 'type', 'variant', 'kind', 'severity') ?? name.replace('Pitfall', 'warning'),
        title,
        body,
      );
    if (step) return indented(`${step}. ${paragraphs(label(title), body)}`, ' '.repeat(`${step}. `.length));
    const named = title ?? given ?? (body ? this.text(component, 'value', 'slot', 'name') : undefined);
    const href = this.text(component, 'href', 'to');
    const facts = this.facts(component, [
      named,
      href,
      this.text(component, 'description'),
      this.text(component, 'code'),
      body && this.labelsOf(component).join(', '),
    ]);
    if (named) return paragraphs(label(href ? `[${named}](${href})` : named) + (facts && ` (${facts})`), body);
    if (href && body && !body.includes('\n')) return `[${body}](${href})`;
    if (!body) return MARKS[name] ?? this.image(component) ?? (facts && `${wordsOf(name)} (${facts})`);
    return paragraphs(
      !LAYOUT.test(name) && !component.attributes.has('code') && label(wordsOf(name)) + (facts && ` (${facts})`),
      body,
      // What follows holds for every reader again.
      /Only$/.test(name) && !LAYOUT.test(name) && `*End of "${wordsOf(name)}".*`,
    );
  }
}

export const writeComponents = (document: Child[], around: Surroundings): string =>
  new Writer(around).children(document);
