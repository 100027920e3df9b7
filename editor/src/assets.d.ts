declare module '*.schem' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The bundled engine/worker.ts, which build.ts puts into the page. */
declare const WORKER_SOURCE: string;

/** Only workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
