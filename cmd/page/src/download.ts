export function download(name: string, content: string | Blob): void {
  const keepMs = 60_000;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepMs);
}
