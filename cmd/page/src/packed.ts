import { decode } from "@alttiri/base85";
import { XzReadableStream } from "xz-decompress";
import { alphabet, type Part } from "./parts";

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
