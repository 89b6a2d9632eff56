// A wiki hangs the same views off every page: its editor, its history, a version for printing. Links that may be such
// wait until the frontier has run dry. A kind that hangs off most pages is then judged as a whole, by a few samples.
import { namesBinaryFile } from '../../formats/index.ts';
import { type Entry, readMarkdown } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { classifyWall } from '../../read/login-wall.ts';
import { wasRedirected } from '../../read/reply.ts';
import { isOfKind, placeOf } from '../../url/kinds.ts';

import { isPlainChild, markedKind, namesForm, namesView } from '../../url/view-words.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import type { Crawl } from '../context.ts';
import { asView, withKind } from './doubt.ts';
import { type Sample, type Verdict, verdictOnSamples } from './samples.ts';
import { survey, type Surveyed } from './survey.ts';

const SAMPLES = { named: 2, unnamed: 3 };

type Survey = ReturnType<typeof survey>;

const reasonOf = ({ outcome }: Entry) => (outcome.state === 'problem' ? outcome.problem.reason : undefined);
const waits = ({ entry }: Surveyed): boolean => reasonOf(entry) === 'pending';

export class Views {
  /** `form` is taken on its word, since a form that acts is not requested. */
  private readonly verdicts = new Map<string, Verdict | 'form'>();

  /** The kinds whose samples could not be had, as where robots.txt forbids them. */
  private readonly unanswered = new Set<string>();

  constructor(private readonly crawl: Crawl) {}

  /** Settles or queues some of the links that wait. Those most likely to be pages go first, as they bring evidence. */
  async judge(): Promise<void> {
    const { frontier, run, admission } = this.crawl;
    if (!admission.looksForViews) return;
    const editable = this.countPages(({ views }) => views === 'editor');
    if (editable > 1 && editable * 2 >= frontier.tally.pages) run.isWiki = true;
    const hasDoubts = frontier.all().some((entry) => /^(pending|unsafe)$/.test(reasonOf(entry) ?? ''));
    if (!hasDoubts && !run.isWiki && !run.viewKinds) return;
    const found = survey(frontier.all(), run.scope);
    const isCommon = ({ hanging }: Surveyed) => hanging?.kinds.some((kind) => found.common.includes(kind));
    const waiting = found.all.filter(waits);
    const isChild = (one: Surveyed) =>
      one.hanging?.kinds.every(isPlainChild) && !isCommon(one) && !this.viewKindOf(one);
    if (this.release(waiting.filter(isChild))) return;
    // Forms come last, since the other kinds tell whether to take them on their word.
    for (const kind of found.common.toSorted((a, b) => Number(namesForm(a)) - Number(namesForm(b))))
      await this.judgeKind(kind, found);
    this.noteViewKinds();
    for (const one of found.all) this.settle(one, found.common);
    const rest = waiting.filter(({ entry }) => reasonOf(frontier.get(entry.key)!) === 'pending');
    if (!this.release(rest.filter(({ place, hanging }) => !markedKind(place) && !hanging?.kinds.some(namesView))))
      this.release(rest);
  }

  private countPages(test: (page: PageRecord) => boolean): number {
    return this.crawl.frontier.all().filter(({ outcome }) => outcome.state === 'page' && test(outcome.page)).length;
  }

  /** Returns whether any of them is now queued. */
  private release(waiting: Surveyed[]): boolean {
    const { frontier, admission } = this.crawl;
    const { queued } = frontier.tally;
    for (const one of waiting) {
      if (reasonOf(frontier.get(one.entry.key)!) === 'pending')
        frontier.settle(one.entry.key, admission.depthOutcome(one.entry));
    }
    return frontier.tally.queued > queued;
  }

  private async judgeKind(kind: string, { all, names, common }: Survey): Promise<void> {
    const { run, probe, frontier, store, preloaded, previous, tokens } = this.crawl;
    const members = all.filter(({ hanging }) => hanging?.kinds.includes(kind));
    // An address can be of two kinds, and is asked for under neither once one of them is no page.
    const isOpen = (other: string) =>
      other === kind || ((this.verdicts.get(other) ?? 'page') === 'page' && !namesForm(other));
    const open = members.filter((one) => waits(one) && one.hanging!.kinds.every(isOpen));
    if (this.verdicts.has(kind)) return;
    const acts = members.every(({ entry }) => reasonOf(entry) === 'unsafe' && !entry.isDoubtful);
    if (acts || (namesForm(kind) && members.some(waits) && (kind.includes('?') || this.hasOtherViews(kind, common))))
      return void this.verdicts.set(kind, 'form');
    if (!open.length) return;
    if (namesBinaryFile(new URL(open[0]!.entry.url).pathname)) return void this.verdicts.set(kind, 'copy');

    const chosen = [...new Map(open.map((one) => [one.hanging!.page, one])).values()];
    const samples: Sample[] = [];
    for (const { entry, hanging } of chosen.slice(0, SAMPLES[namesView(kind) ? 'named' : 'unnamed'])) {
      const reply = await probe(tokens.asWritten(entry.url));
      const owner = frontier.get(hanging!.page)!.outcome;
      // A wall may mean that the login has just ended, which the visit finds out.
      if (!reply || owner.state !== 'page' || (classifyWall(reply).sign && !namesView(kind))) continue;
      if (reply.page && !wasRedirected(reply)) preloaded.set(entry.key, reply);
      const isRevision = (url: string) => {
        const place = parseWebUrl(url) && placeOf(url, run.scope);
        const other = place && names.hanging(place);
        return other?.page === hanging!.page && other.kinds.some((one) => one.includes('#'));
      };
      samples.push({ reply, owner: await readMarkdown(owner.page, store.readBlob), isRevision });
    }
    // A site that fails just now must not turn the views of the last run into pages.
    const isUnanswered = !samples.some(({ reply }) => reply.page) && previous.hadViewsLike(kind);
    this.verdicts.set(kind, isUnanswered ? 'tool' : verdictOnSamples(samples));
    if (!samples.some(({ reply }) => reply.page)) this.unanswered.add(kind);
  }

  /** A manual has chapters named `edit` and `rename` too. A wiki shows itself by its other views. */
  private hasOtherViews(kind: string, common: string[]): boolean {
    const isView = (other: string) =>
      /^(tool|copy)$/.test(this.verdicts.get(other) ?? '') ||
      (namesForm(other) ? other.includes('?') : namesView(other) && this.unanswered.has(other));
    const { frontier, run } = this.crawl;
    const outside = this.countPages(({ views }) => !!views);
    return (
      !!run.isWiki || outside * 2 >= frontier.tally.pages || common.some((other) => other !== kind && isView(other))
    );
  }

  /** One odd kind may be a manual's own, such as a short note under each page. Several make a wiki. */
  private noteViewKinds(): void {
    const { run } = this.crawl;
    const kindsWith = (...verdicts: string[]) =>
      [...this.verdicts].flatMap(([kind, verdict]) => (verdicts.includes(verdict) ? kind : []));
    const kinds = kindsWith('form', 'tool', 'copy');
    const hasEditor = kindsWith('form', 'tool').some(
      (kind) => namesForm(kind) && (kind.includes('edit') || kinds.length > 1),
    );
    if (hasEditor || (kindsWith('tool').length && kinds.length > 1)) run.isWiki = true;
    const viewKinds = new Set([...(run.viewKinds ?? []), ...(run.isWiki ? kinds : kinds.filter(namesView))]);
    if (viewKinds.size) run.viewKinds = [...viewKinds].sort();
  }

  private viewKindOf({ entry, place, hanging }: Surveyed): string | undefined {
    const { viewKinds = [], isWiki } = this.crawl.run;
    const own = hanging?.kinds.find((kind) => viewKinds.includes(kind));
    if (own || entry.outcome.state === 'page') return own;
    return (isWiki && (viewKinds.find((kind) => isOfKind(place, kind)) ?? markedKind(place))) || undefined;
  }

  private settle(one: Surveyed, common: string[]): void {
    const { frontier, admission } = this.crawl;
    const { entry } = one;
    const { outcome } = entry;
    const isAction = outcome.state === 'problem' && outcome.problem.reason === 'unsafe';
    const kind =
      this.viewKindOf(one) ?? (isAction ? one.hanging?.kinds.find((kind) => common.includes(kind)) : undefined);
    if (!kind) return;
    if (isAction) frontier.settle(entry.key, withKind(outcome, kind));
    // What was requested before its kind was known ends as the rest do.
    else if (
      !/^(view|excluded)$/.test(reasonOf(entry) ?? '') &&
      outcome.state !== 'alias' &&
      !admission.isSurelyPage(entry)
    )
      frontier.settle(entry.key, asView(entry, kind));
  }
}
