// The user's own work is kept in the browser's storage. A link's is kept apart, in the address, so it can harm nothing.
import { computed, signal } from "@preact/signals";
import { download } from "../download";
import { notify } from "../notices";
import { fragmentOf, workIn } from "./link";
import { addFile, newWork, parseWork, type Work } from "./work";

const storageKey = "fates.work";
const saveMs = 250;

const own = signal(newWork());
export const visited = signal<Work | undefined>(undefined);
export const work = computed(() => visited.value ?? own.value);
/** Says that the last change is not in storage. */
export const isUnsaved = signal(false);

let saving: number | undefined;
/** Stored text that this page could not read, and must not lose. */
let unread: string | undefined;

function save(): void {
  if (saving === undefined) return;
  clearTimeout(saving);
  saving = undefined;
  try {
    if (unread !== undefined) localStorage.setItem(`${storageKey}.unread.${Date.now()}`, unread);
    unread = undefined;
    localStorage.setItem(storageKey, JSON.stringify(own.value));
    isUnsaved.value = false;
  } catch {
    isUnsaved.value = true;
  }
}

let linking: number | undefined;

async function updateAddress(): Promise<void> {
  const shown = visited.value;
  const fragment = shown && (await fragmentOf(shown));
  if (fragment && visited.value === shown) history.replaceState(null, "", fragment);
}

export function edit(change: (draft: Work) => void): void {
  const draft = structuredClone(work.value);
  change(draft);
  if (visited.value) {
    visited.value = draft;
    clearTimeout(linking);
    linking = window.setTimeout(() => void updateAddress(), saveMs);
  } else {
    own.value = draft;
    saving ??= window.setTimeout(save, saveMs);
  }
}

function stored(): Work | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(storageKey);
    return text === null ? undefined : parseWork(text);
  } catch {
    if (text === null) return undefined; // storage is shut, as the first save will say
    const kept = (unread = text);
    notify("Your stored work is damaged, or is from a newer fates. It has been set aside, unchanged.", {
      label: "Download it",
      act: () => download("fates-work.json", kept),
    });
    return undefined;
  }
}

export function leaveLink(): void {
  visited.value = undefined;
  history.pushState(null, "", location.href.split("#")[0]);
}

export function keepLinkedFiles(): void {
  const { files, openFile } = work.value;
  leaveLink();
  edit((draft) => {
    for (const file of files) {
      const name = addFile(draft, file);
      if (file.name === openFile) draft.openFile = name;
    }
    draft.part = "own";
  });
}

async function openLink(): Promise<void> {
  clearTimeout(linking);
  try {
    visited.value = location.hash ? await workIn(location.hash) : undefined;
  } catch {
    visited.value = undefined;
    notify("This link is damaged, cut short, or from a newer fates, so it cannot be opened. Your own work is shown, untouched.");
  }
}

export async function openWork(): Promise<void> {
  own.value = stored() ?? own.value;
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (leaving) => {
    save();
    if (isUnsaved.value) leaving.preventDefault();
  });
  addEventListener("hashchange", () => void openLink());
  // Another tab has saved. Each tab keeps the screen that it shows.
  addEventListener("storage", ({ key }) => {
    const { part, deckView, openFile } = own.value;
    if (key === storageKey && !isUnsaved.value) own.value = { ...(stored() ?? own.value), part, deckView, openFile };
  });
  await openLink();
}
