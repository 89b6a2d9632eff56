import { useState } from 'preact/hooks';

/** Runs what a control does, within the click itself, and keeps its error to be shown. */
export function useAction() {
  const [error, setError] = useState<unknown>();
  async function run(action: () => unknown): Promise<void> {
    setError(undefined);
    try {
      await action();
    } catch (failure) {
      setError(failure);
    }
  }
  /** Makes the submit handler of a form. */
  const submit = (action: () => unknown) => (event: Event) => {
    event.preventDefault();
    void run(action);
  };
  return { run, submit, error };
}
