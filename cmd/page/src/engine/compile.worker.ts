// Unpacks and compiles the engine once, away from the page, for all the workers that run it.
import { unpack } from "../packed";

onmessage = ({ data }: MessageEvent<string>) => {
  WebAssembly.compileStreaming(unpack(data, "application/wasm")).then((engine) => postMessage(engine), reportError);
};
