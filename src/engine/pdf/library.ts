// Loads pdf.js, which runs here in the caller's own thread and draws nothing.
type Library = typeof import('pdfjs-dist/legacy/build/pdf.mjs');

/** pdf.js asks for Node 22, and these are all that it misses in Node 20. */
function addWhatNodeLacks(): void {
  (Promise as { withResolvers?: unknown }).withResolvers ??= () => {
    const parts = {};
    const promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return { promise, ...parts };
  };
  (ArrayBuffer.prototype as { transferToFixedLength?: unknown }).transferToFixedLength ??= function (
    this: ArrayBuffer,
    length = this.byteLength,
  ) {
    const copy = new Uint8Array(length);
    copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
    return copy.buffer;
  };
}

async function load(): Promise<Library> {
  addWhatNodeLacks();
  // It warns that it has no canvas before it can be told to be quiet.
  const { warn } = console;
  console.warn = () => {};
  try {
    // @ts-expect-error It has no types. Once it is loaded, pdf.js starts no worker of its own.
    await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
    return await import('pdfjs-dist/legacy/build/pdf.mjs');
  } finally {
    console.warn = warn;
  }
}

let library: Promise<Library> | undefined;

export const pdfLibrary = (): Promise<Library> => (library ??= load());
