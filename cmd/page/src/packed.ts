// The page's parts lie in it as text: xz, then base 85. With gzip or base 64 it would not fit in 8 MB.
import { decode } from "@alttiri/base85";
import { XzReadableStream } from "xz-decompress";

export type Part = "app" | "compile-worker" | "engine-worker" | "diagram-worker" | "licences" | "engine";

/** Z85's, without the signs that mean something in HTML. */
export const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?_,;()[]{}@%$#";

export function packedText(part: Part): string {
  return document.getElementById(part)?.textContent ?? "";
}

export function unpack(text: string, type: string): Response {
  const bytes = decode(text, alphabet) as Uint8Array<ArrayBuffer>;
  return new Response(new XzReadableStream(new Blob([bytes]).stream()), { headers: { "Content-Type": type } });
}

const addresses = new Map<Part, Promise<string>>();

export function scriptAddress(part: Part): Promise<string> {
  const address =
    addresses.get(part) ??
    unpack(packedText(part), "text/javascript;charset=utf-8")
      .blob()
      .then((script) => URL.createObjectURL(script));
  addresses.set(part, address);
  return address;
}
