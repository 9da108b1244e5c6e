// A pool of workers. The engine cannot hear while it works, so work is stopped by ending its worker.
import { packedText, scriptAddress } from "../packed";
import type { Answer, Progress, Reply, Request } from "./protocol";
import { askOnce } from "./worker";

const mostWorkers = 4;
/** Work that is no longer wanted gets this long to finish, which is cheaper than a new worker. */
const graceMs = 200;
/** A worker never gives memory back, so it is ended after long work. */
const longWorkMs = 3000;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

let compiled: Promise<WebAssembly.Module> | undefined;
const idle: Worker[] = [];
const waiting: (() => void)[] = [];
let busy = 0;

async function newWorker(): Promise<Worker> {
  compiled ??= askOnce<WebAssembly.Module>("compile-worker", packedText("engine")).catch((failure: unknown) => {
    compiled = undefined;
    throw failure;
  });
  const engine = await compiled;
  const worker = new Worker(await scriptAddress("engine-worker"));
  worker.postMessage(engine);
  return worker;
}

function askWorker(worker: Worker, request: Request, { signal, onProgress }: Watch): Promise<Answer> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Reply>) => ("answer" in data ? resolve(data.answer) : onProgress?.(data.progress));
    worker.onerror = () => reject(new Error("the engine crashed"));
    signal?.addEventListener("abort", () => setTimeout(reject, graceMs, new Error("stopped")));
    worker.postMessage(request);
  });
}

function rest(worker: Worker): void {
  worker.onerror = () => idle.splice(idle.indexOf(worker), 1);
  idle.push(worker);
}

/** Rejects if the engine crashes, or the signal stops it. */
export async function ask(request: Request, watch: Watch = {}): Promise<Answer> {
  if (busy < mostWorkers) busy++;
  else await new Promise<void>((takeTurn) => waiting.push(takeTurn));
  let worker: Worker | undefined;
  try {
    watch.signal?.throwIfAborted();
    worker = idle.pop() ?? (await newWorker());
    watch.signal?.throwIfAborted();
    const start = performance.now();
    const answer = await askWorker(worker, request, watch);
    if (performance.now() - start < longWorkMs) {
      rest(worker);
      worker = undefined;
    }
    return answer;
  } finally {
    worker?.terminate();
    const next = waiting.shift();
    if (next) next();
    else busy--;
  }
}
