import { useLayoutEffect, useState } from 'preact/hooks';
import { type LibraryState, watchLibrary } from '../../browser/client/watch-library.ts';

export function useCorpora() {
  const [state, setState] = useState<LibraryState>({});
  useLayoutEffect(() => watchLibrary(setState), []);
  return state;
}
