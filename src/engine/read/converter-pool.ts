import type { Clock } from '../base/clock.ts';
import { ExtractionError, type PackedError, unpackError } from '../base/errors.ts';
import type { ConvertedPage, Converter, ConvertOptions, Resource } from '../model/converted-page.ts';

export interface Job {
  resource: Resource;
  options: ConvertOptions;
}

export type Reply = { page: ConvertedPage } | { error: PackedError };

/** A worker that hands each job to a `jobHandler`. */
export interface Thread {
  postMessage(job: Job): void;
  terminate(): unknown;
}

/** `onCrash` comes after the last reply, since it blames the first page that has none. */
export type Spawn = (onReply: (reply: Reply) => void, onCrash: (why: string) => void) => Thread;

interface Task {
  job: Job;
  resolve(page: ConvertedPage): void;
  reject(error: unknown): void;
}

/** A thread with the tasks that it has been sent. It is working on the first. */
interface Lane {
  thread: Thread;
  tasks: Task[];
  deadline?: AbortController;
}

const MOST_THREADS = 4;
const EARLY_THREADS = 2;
/** A thread is sent its next pages early, so that it does not wait for the crawl's own thread between two. */
const TASKS_PER_THREAD = 4;
/** A thread keeps the memory that such a file has taken, so it is ended. */
const LARGE_BYTES = 4 * 1024 * 1024;
const LONGEST_CONVERSION_MS = 120_000;

const unconvertible = (why: string) => new ExtractionError('unconvertible', `The page could not be converted: ${why}`);

/** Converts in other threads. A page that exhausts a thread's memory or time costs that thread, not the crawl. */
export class ConverterPool implements Converter {
  private readonly lanes = new Set<Lane>();
  private readonly waiting: Task[] = [];
  private readonly size: number;
  private closed: { reason: unknown } | undefined;

  constructor(
    private readonly spawn: Spawn,
    private readonly clock: Clock,
    spareCores: number,
  ) {
    this.size = Math.min(MOST_THREADS, Math.max(1, spareCores));
  }

  /** Starts threads ahead of the first pages. */
  warmUp(): void {
    while (this.lanes.size < Math.min(EARLY_THREADS, this.size)) this.add();
  }

  convert(resource: Resource, options: ConvertOptions): Promise<ConvertedPage> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(this.closed.reason);
      this.waiting.push({ job: { resource, options }, resolve, reject });
      this.dispatch();
    });
  }

  rest(): void {
    for (const lane of this.lanes) if (!lane.tasks.length) this.remove(lane);
  }

  /** Pages that are not converted yet are rejected with `reason`. */
  close(reason?: unknown): void {
    this.closed ??= { reason };
    for (const lane of this.lanes) this.remove(lane);
    for (const task of this.waiting.splice(0)) task.reject(reason);
  }

  private dispatch(): void {
    while (this.waiting.length) {
      let [lane] = [...this.lanes].sort((a, b) => a.tasks.length - b.tasks.length);
      if (!lane || (lane.tasks.length && this.lanes.size < this.size)) lane = this.add();
      if (lane.tasks.length >= TASKS_PER_THREAD) return;
      const task = this.waiting.shift()!;
      if (lane.tasks.push(task) === 1) this.restartDeadline(lane);
      lane.thread.postMessage(task.job);
    }
  }

  private restartDeadline(lane: Lane): void {
    lane.deadline?.abort(null);
    if (!lane.tasks.length) return;
    const giveUp = () => this.fail(lane, `it took more than ${LONGEST_CONVERSION_MS / 1000} s`);
    lane.deadline = new AbortController();
    this.clock.sleep(LONGEST_CONVERSION_MS, lane.deadline.signal).then(giveUp, () => undefined);
  }

  private add(): Lane {
    const thread = this.spawn(
      (reply) => this.finish(lane, reply),
      (why) => this.fail(lane, why),
    );
    const lane: Lane = { thread, tasks: [] };
    this.lanes.add(lane);
    return lane;
  }

  private finish(lane: Lane, reply: Reply): void {
    const task = lane.tasks.shift();
    if (!task) return;
    this.restartDeadline(lane);
    if (!lane.tasks.length && task.job.resource.bytes.length > LARGE_BYTES) this.remove(lane);
    this.dispatch();
    if ('page' in reply) task.resolve(reply.page);
    else task.reject(reply.error.code === 'internal' ? unconvertible(reply.error.message) : unpackError(reply.error));
  }

  private fail(lane: Lane, why: string): void {
    lane.tasks.shift()?.reject(unconvertible(why));
    this.remove(lane);
    this.dispatch();
  }

  /** Its tasks wait for another thread. */
  private remove(lane: Lane): void {
    this.waiting.unshift(...lane.tasks.splice(0));
    this.restartDeadline(lane);
    this.lanes.delete(lane);
    void lane.thread.terminate();
  }
}
