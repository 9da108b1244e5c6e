import { scriptAddress } from "../packed";
import type { Part } from "../parts";

/** Has a new worker answer one message. */
export async function askOnce<Reply>(part: Part, message: string, signal?: AbortSignal): Promise<Reply> {
  const worker = new Worker(await scriptAddress(part));
  try {
    signal?.throwIfAborted();
    return await new Promise<Reply>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      worker.onerror = worker.onmessageerror = () => reject(new Error(`${part} failed`));
      signal?.addEventListener("abort", () => reject(new Error("stopped")));
      worker.postMessage(message);
    });
  } finally {
    worker.terminate();
  }
}
