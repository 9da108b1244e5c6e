// Runs the engine. The first message is its code, and the others are requests, one at a time.
import "go-runtime";
import type { Request } from "./protocol";

declare const askEngine: (request: string) => void;

/** A chain may take half of this, which a phone can spare. */
const memoryLimit = "768MiB";

async function start(engine: WebAssembly.Module): Promise<void> {
  const go = new Go();
  go.env = { GOMEMLIMIT: memoryLimit };
  Object.assign(self, { hearEngine: (reply: string) => postMessage(JSON.parse(reply)) });
  void go.run(await WebAssembly.instantiate(engine, go.importObject)).finally(() => reportError(new Error("the engine has ended")));
}

function base64(content: string | Blob): string {
  return new FileReaderSync().readAsDataURL(new Blob([content])).split(",")[1] ?? "";
}

let started = Promise.resolve();

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    started = start(data);
    return;
  }
  const { files = {} } = data;
  started
    .then(() => {
      const encoded = Object.entries(files).map(([name, content]) => [name, base64(content)] as const);
      askEngine(JSON.stringify({ ...data, files: Object.fromEntries(encoded) }));
    })
    .catch(reportError);
};
