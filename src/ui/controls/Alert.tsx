import { messageOf } from '../../engine/base/errors.ts';

export function Alert({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <p role="alert" class="note bad">
      {messageOf(error)}
    </p>
  );
}
