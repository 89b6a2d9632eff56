import DOMPurify from 'dompurify';

/** A longer block stays plain, since colouring it would hold up the page. */
const LONGEST_BLOCK = 30_000;

/** Names that documentation uses and highlight.js does not. */
const LANGUAGES: Record<string, string> = { pycon: 'python-repl', python3: 'python', 'shell-session': 'shell' };

async function colour(code: HTMLElement): Promise<void> {
  const { default: highlighter } = await import('highlight.js/lib/common');
  const named = code.dataset.language!.toLowerCase();
  const language = code.textContent.startsWith('>>> ') ? 'python-repl' : (LANGUAGES[named] ?? named);
  if (!highlighter.getLanguage(language)) return;
  const { value } = highlighter.highlight(code.textContent, { language });
  code.replaceChildren(
    DOMPurify.sanitize(value, { ALLOWED_TAGS: ['span'], ALLOWED_ATTR: ['class'], RETURN_DOM_FRAGMENT: true })!,
  );
}

/** Colours each block of code that names its language, as it comes into view. Returns the function that stops it. */
export function colourCode(root: Element): () => void {
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      observer.unobserve(target);
      colour(target as HTMLElement).catch(console.warn);
    }
  });
  for (const code of root.querySelectorAll('code[data-language]'))
    if (code.textContent.length <= LONGEST_BLOCK) observer.observe(code);
  return () => observer.disconnect();
}
