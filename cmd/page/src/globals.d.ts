/** The text of each file in examples/, by name. build.ts fills it in. */
declare const EXAMPLES: Record<string, string>;

/** Go's wasm_exec.js, which defines the class below. */
declare module "go-runtime";

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Only workers have this. */
declare class FileReaderSync {
  readAsDataURL(blob: Blob): string;
}
