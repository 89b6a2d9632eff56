/** What `work` gives, or `fallback` if it throws. For where it makes no difference why it failed. */
export function tryOr<Value>(work: () => Value, fallback: Value): Value {
  try {
    return work();
  } catch {
    return fallback;
  }
}
