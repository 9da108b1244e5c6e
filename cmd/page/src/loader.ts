import { scriptAddress } from "./packed";

async function load(): Promise<void> {
  document.head.append(Object.assign(document.createElement("script"), { src: await scriptAddress("app") }));
}

load().catch(() => {
  document
    .getElementById("opening-note")
    ?.replaceChildren("The page cannot start. It needs WebAssembly, and a browser from 2024 or later.");
});
