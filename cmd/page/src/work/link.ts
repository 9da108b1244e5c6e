// A link's fragment is "#1." and then the work as JSON, deflated with zlib's checksum, in base 64 for URLs.
import { base64urlnopad } from "@scure/base";
import { parseWork, type Work } from "./work";

const prefix = "#1.";
const mostBytes = 32 << 20;

export async function fragmentOf(work: Work): Promise<string> {
  const deflated = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  return prefix + base64urlnopad.encode(new Uint8Array(await new Response(deflated).arrayBuffer()));
}

function capped(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, next) {
      if ((bytes += chunk.length) > mostBytes) throw new Error("the link holds too much");
      next.enqueue(chunk);
    },
  });
}

export async function workIn(fragment: string): Promise<Work> {
  if (!fragment.startsWith(prefix)) throw new Error("the link is of an unknown version");
  // A sentence may have left its full stop or bracket on the link.
  const deflated = base64urlnopad.decode(fragment.slice(prefix.length).replace(/[.,)]+$/, "")) as Uint8Array<ArrayBuffer>;
  const json = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped());
  return parseWork(await new Response(json).text());
}
