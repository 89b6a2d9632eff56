import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { CorpusPage } from '../../engine/model/page.ts';
import { buildTree, foldersOf, type Row, visibleRows } from './tree-rows.ts';

interface Props {
  pages: CorpusPage[];
  selected: string;
  onSelect(path: string): void;
}

const ROW_HEIGHT = 28;
const SPARE_ROWS = 20;
/** A tree of up to this many pages starts with its folders open. */
const SMALL = 60;

/** Only the rows near the visible ones are in the document, so ten thousand pages scroll like ten. */
export function PageTree({ pages, selected, onSelect }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const [folded, setFolded] = useState<Record<string, boolean>>({});
  const [cursor, setCursor] = useState(selected);
  const isOpen = (folder: string) => !(folded[folder] ?? pages.length > SMALL);
  const tree = useMemo(() => buildTree(pages), [pages]);
  const rows = useMemo(() => visibleRows(tree, isOpen), [tree, folded]);
  const cursorRow = useMemo(() => rows.findIndex(({ path }) => path === cursor), [rows, cursor]);
  const at = Math.max(0, cursorRow);

  useLayoutEffect(() => {
    setCursor(selected);
    setFolded((last) => ({ ...last, ...Object.fromEntries(foldersOf(selected).map((folder) => [folder, false])) }));
  }, [selected]);

  useLayoutEffect(() => {
    const { scrollTop, clientHeight } = box.current!;
    box.current!.scrollTop = Math.min(at * ROW_HEIGHT, Math.max(scrollTop, (at + 1) * ROW_HEIGHT - clientHeight));
  }, [at]);

  function activate({ path, children }: Row) {
    setCursor(path);
    if (children) setFolded({ ...folded, [path]: isOpen(path) });
    else onSelect(path);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[at];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const moveTo = (index: number) => setCursor(rows[Math.max(0, Math.min(rows.length - 1, index))]!.path);
    const screenful = Math.floor(box.current!.clientHeight / ROW_HEIGHT);
    const expanded = row.children && isOpen(row.path);
    const action = {
      ArrowDown: () => moveTo(at + 1),
      ArrowUp: () => moveTo(at - 1),
      PageDown: () => moveTo(at + screenful),
      PageUp: () => moveTo(at - screenful),
      Home: () => moveTo(0),
      End: () => moveTo(Infinity),
      ArrowRight: () => (expanded ? moveTo(at + 1) : row.children && activate(row)),
      ArrowLeft: () => (expanded ? activate(row) : setCursor(foldersOf(row.path).at(-1) ?? row.path)),
      Enter: () => activate(row),
      ' ': () => activate(row),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const first = Math.max(0, topRow - SPARE_ROWS);
  const end = Math.min(rows.length, topRow + Math.ceil(innerHeight / ROW_HEIGHT) + SPARE_ROWS);
  const near = Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
  // The row that has the focus must exist even when it is scrolled away.
  const drawn = near.includes(at) ? near : [...near, at];

  return (
    <div
      ref={box}
      class="tree"
      role="tree"
      aria-label="Pages"
      aria-activedescendant={`tree-row-${at}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div style={{ height: `${rows.length * ROW_HEIGHT}px` }} />
      {drawn.map((index) => {
        const row = rows[index]!;
        return (
          <div
            key={row.path}
            id={`tree-row-${index}`}
            role="treeitem"
            class={index === at ? 'cursor' : ''}
            title={row.path}
            style={{ top: `${index * ROW_HEIGHT}px`, lineHeight: `${ROW_HEIGHT}px`, '--level': row.level }}
            aria-level={row.level}
            aria-posinset={row.position}
            aria-setsize={row.siblings}
            aria-expanded={row.children && isOpen(row.path)}
            aria-selected={row.path === selected}
            onClick={() => activate(row)}
          >
            <div dir="auto">{row.label}</div>
          </div>
        );
      })}
    </div>
  );
}
