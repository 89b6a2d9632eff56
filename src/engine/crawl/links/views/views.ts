// A wiki gives every page the same views: its editor, its history, a version for printing. Links that may be views
// wait until the frontier has run dry. A pattern that most pages have, such as `*/history`, is then judged by samples.
import { namesBinaryFile } from '../../../formats/index.ts';
import { readMarkdown, reasonOf } from '../../../model/entry.ts';
import { classifyWall } from '../../../read/login-wall.ts';
import { wasRedirected } from '../../../read/reply.ts';
import { fitsPattern, urlPartsOf } from '../../../url/address-patterns.ts';
import { isPlainChild, markedPattern, namesForm, namesView } from '../../../url/view-words.ts';
import { parseWebUrl } from '../../../url/web-url.ts';
import type { Crawl } from '../../context.ts';
import { asView, withPattern } from './doubt.ts';
import { type Sample, type Verdict, verdictOnSamples } from './samples.ts';
import { survey, type Surveyed } from './survey.ts';

const SAMPLES = { named: 2, unnamed: 3 };

type Survey = ReturnType<typeof survey>;

const waits = ({ entry }: Surveyed): boolean => reasonOf(entry) === 'pending';

export class Views {
  /** A `form` is known by its name alone, since a link that may act is never requested. */
  private readonly verdicts = new Map<string, Verdict | 'form'>();

  /** The patterns whose samples could not be had, as where robots.txt forbids them. */
  private readonly unanswered = new Set<string>();

  constructor(private readonly crawl: Crawl) {}

  /** Settles or queues some of the links that wait. Those most likely to be pages go first, as they bring evidence. */
  async judge(): Promise<void> {
    const { frontier, run } = this.crawl;
    const editable = frontier.pages().filter(({ views }) => views === 'editor').length;
    if (editable > 1 && editable * 2 >= frontier.tally.pages) run.isWiki = true;
    const hasDoubts = frontier.all().some((entry) => /^(pending|unsafe)$/.test(reasonOf(entry) ?? ''));
    if (!hasDoubts && !run.isWiki && !run.viewKinds) return;
    const found = survey(frontier.all(), run.scope);
    const isCommon = ({ parent }: Surveyed) => parent?.patterns.some((pattern) => found.common.includes(pattern));
    const waiting = found.all.filter(waits);
    const isChild = (one: Surveyed) =>
      one.parent?.patterns.every(isPlainChild) && !isCommon(one) && !this.viewPatternOf(one);
    if (this.release(waiting.filter(isChild))) return;
    // Forms come last: a name such as `edit` counts only once other patterns have turned out to be views.
    for (const pattern of found.common.toSorted((a, b) => Number(namesForm(a)) - Number(namesForm(b))))
      await this.judgePattern(pattern, found);
    this.noteViewPatterns();
    for (const one of found.all) this.settle(one, found.common);
    const rest = waiting.filter(({ entry }) => frontier.reasonOf(entry.key) === 'pending');
    if (!this.release(rest.filter(({ parts, parent }) => !markedPattern(parts) && !parent?.patterns.some(namesView))))
      this.release(rest);
  }

  /** Returns whether any of them is now queued. */
  private release(waiting: Surveyed[]): boolean {
    const { frontier, admission } = this.crawl;
    const { queued } = frontier.tally;
    for (const one of waiting) {
      if (frontier.reasonOf(one.entry.key) === 'pending')
        frontier.settle(one.entry.key, admission.depthOutcome(one.entry));
    }
    return frontier.tally.queued > queued;
  }

  private async judgePattern(pattern: string, { all, names, common }: Survey): Promise<void> {
    const { run, probes, frontier, store, preloaded, previous, secrets } = this.crawl;
    const members = all.filter(({ parent }) => parent?.patterns.includes(pattern));
    // An address can be of two patterns, and is asked for under neither once one of them is no page.
    const isOpen = (other: string) =>
      other === pattern || ((this.verdicts.get(other) ?? 'page') === 'page' && !namesForm(other));
    const open = members.filter((one) => waits(one) && one.parent!.patterns.every(isOpen));
    if (this.verdicts.has(pattern)) return;
    const acts = members.every(
      ({ entry }) => reasonOf(entry) === 'unsafe' && (!entry.isDoubtful || namesView(pattern)),
    );
    if (
      acts ||
      (namesForm(pattern) && members.some(waits) && (pattern.includes('?') || this.hasOtherViews(pattern, common)))
    )
      return void this.verdicts.set(pattern, 'form');
    if (!open.length) return;
    if (namesBinaryFile(new URL(open[0]!.entry.url).pathname)) return void this.verdicts.set(pattern, 'copy');

    const chosen = [...new Map(open.map((one) => [one.parent!.page, one])).values()];
    const samples: Sample[] = [];
    for (const { entry, parent } of chosen.slice(0, SAMPLES[namesView(pattern) ? 'named' : 'unnamed'])) {
      const reply = await probes.read(secrets.asWritten(entry.url));
      const parentPage = frontier.get(parent!.page)!.outcome;
      // A wall may mean that the login has just ended, which the visit finds out.
      if (!reply || parentPage.state !== 'page' || (classifyWall(reply).sign && !namesView(pattern))) continue;
      if (reply.page && !wasRedirected(reply)) preloaded.set(entry.key, reply);
      const isRevision = (url: string) => {
        const parts = parseWebUrl(url) && urlPartsOf(url, run.scope);
        const other = parts && names.parentOf(parts);
        return other?.page === parent!.page && other.patterns.some((one) => one.includes('#'));
      };
      samples.push({ reply, parentPage: await readMarkdown(parentPage.page, store.readBlob), isRevision });
    }
    // A site that fails just now must not turn the views of the last run into pages.
    const isUnanswered =
      !samples.some(({ reply }) => reply.page) &&
      previous.corpus?.problems.some(({ reason, like }) => reason === 'view' && like === pattern);
    this.verdicts.set(pattern, isUnanswered ? 'tool' : verdictOnSamples(samples));
    if (!samples.some(({ reply }) => reply.page)) this.unanswered.add(pattern);
  }

  /** A manual has chapters named `edit` and `rename` too. A wiki shows itself by its other views. */
  private hasOtherViews(pattern: string, common: string[]): boolean {
    const isView = (other: string) =>
      /^(tool|copy)$/.test(this.verdicts.get(other) ?? '') ||
      (namesForm(other) ? other.includes('?') : namesView(other) && this.unanswered.has(other));
    const { frontier, run } = this.crawl;
    const outside = frontier.pages().filter(({ views }) => views).length;
    return (
      !!run.isWiki || outside * 2 >= frontier.tally.pages || common.some((other) => other !== pattern && isView(other))
    );
  }

  /** One pattern of views may be a manual's own, such as a short note under each page. With several, it is a wiki. */
  private noteViewPatterns(): void {
    const { run } = this.crawl;
    const patternsWith = (...verdicts: string[]) =>
      [...this.verdicts].flatMap(([pattern, verdict]) => (verdicts.includes(verdict) ? pattern : []));
    const patterns = patternsWith('form', 'tool', 'copy');
    const hasEditor = patternsWith('form', 'tool').some(
      (pattern) => namesForm(pattern) && (pattern.includes('edit') || patterns.length > 1),
    );
    if (hasEditor || (patternsWith('tool').length && patterns.length > 1)) run.isWiki = true;
    const viewKinds = new Set([...(run.viewKinds ?? []), ...(run.isWiki ? patterns : patterns.filter(namesView))]);
    if (viewKinds.size) run.viewKinds = [...viewKinds].sort();
  }

  private viewPatternOf({ entry, parts, parent }: Surveyed): string | undefined {
    const { viewKinds = [], isWiki } = this.crawl.run;
    const own = parent?.patterns.find((pattern) => viewKinds.includes(pattern));
    if (own || entry.outcome.state === 'page') return own;
    return (isWiki && (viewKinds.find((pattern) => fitsPattern(parts, pattern)) ?? markedPattern(parts))) || undefined;
  }

  private settle(one: Surveyed, common: string[]): void {
    const { frontier, admission } = this.crawl;
    const { entry } = one;
    const { outcome } = entry;
    const isAction = outcome.state === 'problem' && outcome.problem.reason === 'unsafe';
    const pattern =
      this.viewPatternOf(one) ??
      (isAction ? one.parent?.patterns.find((pattern) => common.includes(pattern)) : undefined);
    if (!pattern) return;
    if (isAction) frontier.settle(entry.key, withPattern(outcome, pattern));
    // An address that was read before its pattern was judged becomes a view too.
    else if (
      !/^(view|excluded)$/.test(reasonOf(entry) ?? '') &&
      outcome.state !== 'alias' &&
      !admission.isSurelyPage(entry)
    )
      frontier.settle(entry.key, asView(entry, pattern));
  }
}
