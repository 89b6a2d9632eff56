import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { number } from '../format.ts';

interface Props<Item> {
  label: string;
  tone?: string;
  title?: string;
  items: Item[];
  /** How many things the items stand for. */
  total?: number;
  children(item: Item): ComponentChildren;
}

const FIRST_SHOWN = 50;

/** A list under a heading that folds it. It shows a part at first, so that one of thousands opens at once. */
export function Group<Item>({ label, tone = '', title, items, total = items.length, children }: Props<Item>) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <details class="card group" open={!!tone || items.length <= 5}>
      <summary>
        <span class={`pill ${tone}`}>{label}</span> {title} <span class="muted">({number(total)})</span>
      </summary>
      <ul class="list">
        {items.slice(0, shown).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" class="quiet" onClick={() => setShown(shown * 4)}>
          Show more ({number(items.length - shown)} left)
        </button>
      )}
    </details>
  );
}
