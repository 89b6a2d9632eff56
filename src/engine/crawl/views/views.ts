// A wiki hangs the same views off every page: its editor, its history, a version for printing. Links that may be such
// wait until the frontier has run dry. A kind that hangs off most pages is then judged as a whole, by a few samples.
import { namesBinaryFile } from '../../formats/index.ts';
import { type Entry, readMarkdown } from '../../model/entry.ts';
import { wasRedirected } from '../../read/reply.ts';
import { isOfKind, placeOf } from '../../url/kinds.ts';
import { liesInReference } from '../../url/unsafe-link.ts';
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

  constructor(private readonly crawl: Crawl) {}

  /** Settles or queues some of the links that wait. Those most likely to be pages go first, as they bring evidence. */
  async judge(): Promise<void> {
    const { frontier, run, admission } = this.crawl;
    if (!admission.looksForViews) return;
    const editable = frontier
      .all()
      .filter(({ outcome }) => outcome.state === 'page' && outcome.page.views === 'editor').length;
    if (editable > 1 && editable * 2 >= frontier.tally.pages) run.isWiki = true;
    if (
      !run.isWiki &&
      !run.viewKinds &&
      !frontier.all().some((entry) => /^(pending|unsafe)$/.test(reasonOf(entry) ?? ''))
    )
      return;
    const found = survey(frontier.all(), run.scope);
    const isCommon = ({ hanging }: Surveyed) => hanging?.kinds.some((kind) => found.common.includes(kind));
    const waiting = found.all.filter(waits);
    if (
      this.release(
        waiting.filter((one) => one.hanging?.kinds.every(isPlainChild) && !isCommon(one) && !this.viewKindOf(one)),
      )
    )
      return;
    for (const kind of found.common) await this.judgeKind(kind, found);
    this.noteViewKinds();
    for (const one of found.all) this.settle(one);
    const rest = waiting.filter(({ entry }) => reasonOf(frontier.get(entry.key)!) === 'pending');
    if (!this.release(rest.filter(({ place, hanging }) => !markedKind(place) && !hanging?.kinds.some(namesView))))
      this.release(rest);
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

  private async judgeKind(kind: string, { all, names }: Survey): Promise<void> {
    const { run, probe, frontier, store, preloaded, previous } = this.crawl;
    const members = all.filter(({ hanging }) => hanging?.kinds.includes(kind));
    // An address can be of two kinds, and is asked for under neither once one of them is no page.
    const isOpen = (other: string) => (this.verdicts.get(other) ?? 'page') === 'page' && !namesForm(other);
    const open = members.filter((one) => waits(one) && one.hanging!.kinds.every(isOpen));
    if (this.verdicts.has(kind)) return;
    const acts = members.every(({ entry }) => reasonOf(entry) === 'unsafe' && !entry.isDoubtful);
    if (acts || (namesForm(kind) && members.some(waits) && !liesInReference(members[0]!.entry.url)))
      return void this.verdicts.set(kind, 'form');
    if (!open.length) return;
    if (namesBinaryFile(new URL(open[0]!.entry.url).pathname)) return void this.verdicts.set(kind, 'copy');

    const chosen = [...new Map(open.map((one) => [one.hanging!.page, one])).values()];
    const samples: Sample[] = [];
    for (const { entry, hanging } of chosen.slice(0, SAMPLES[namesView(kind) ? 'named' : 'unnamed'])) {
      const [reply, owner] = [
        await probe(this.crawl.tokens.asWritten(entry.url)),
        frontier.get(hanging!.page)!.outcome,
      ];
      if (!reply || owner.state !== 'page') continue;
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
  }

  /** One odd kind may be a manual's own, such as a short note under each page. Several make a wiki. */
  private noteViewKinds(): void {
    const { run } = this.crawl;
    const kindsWith = (...verdicts: string[]) =>
      [...this.verdicts].flatMap(([kind, verdict]) => (verdicts.includes(verdict) ? kind : []));
    // A reference has pages named `edit` beside those named `list`.
    const forms = kindsWith('page').length && !kindsWith('tool', 'copy').length ? [] : kindsWith('form');
    const kinds = [...forms, ...kindsWith('tool', 'copy')];
    if (forms.some(namesForm) || (kindsWith('tool').length && kinds.length > 1)) run.isWiki = true;
    const viewKinds = new Set([...(run.viewKinds ?? []), ...(run.isWiki ? kinds : kinds.filter(namesView))]);
    if (viewKinds.size) run.viewKinds = [...viewKinds].sort();
  }

  private viewKindOf({ entry, place, hanging }: Surveyed): string | undefined {
    const { viewKinds = [], isWiki } = this.crawl.run;
    const own = hanging?.kinds.find((kind) => viewKinds.includes(kind));
    if (own || entry.outcome.state === 'page') return own;
    return (isWiki && (viewKinds.find((kind) => isOfKind(place, kind)) ?? markedKind(place))) || undefined;
  }

  private settle(one: Surveyed): void {
    const { frontier, admission } = this.crawl;
    const { entry } = one;
    const { outcome } = entry;
    const isAction = outcome.state === 'problem' && outcome.problem.reason === 'unsafe';
    const kind =
      this.viewKindOf(one) ?? (isAction ? one.hanging?.kinds.find((kind) => this.verdicts.has(kind)) : undefined);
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
