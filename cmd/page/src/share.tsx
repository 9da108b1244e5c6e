import { useState } from "preact/hooks";
import { CopyButton, Field } from "./controls";
import { fresh, useJob } from "./engine/job";
import { fragmentOf } from "./work/link";
import { work } from "./work/store";

export function Share() {
  const shared = work.value;
  const fragment = fresh(useJob({ key: JSON.stringify(shared), work: () => fragmentOf(shared) }));
  const link = fragment && `${location.href.split("#")[0] ?? ""}${fragment}`;
  const [pasted, setPasted] = useState("");
  return (
    <section id="share" class="panel share" aria-label="Share">
      <div class="row">
        <div class="field">
          <label for="link">A link to all that is on this page, your own files too</label>
          <input id="link" type="text" readOnly value={link ?? ""} onFocus={(event) => event.currentTarget.select()} />
        </div>
        <CopyButton label="Copy the link" text={link} />
      </div>
      {location.protocol === "file:" && (
        <p class="note">This page is a file on your computer. Others need their own copy of it, and paste your link into the box below.</p>
      )}
      <div class="row">
        <Field label="Someone else's link" value={pasted} onChange={setPasted} />
        <button disabled={!pasted.includes("#")} onClick={() => (location.hash = pasted.slice(pasted.indexOf("#")).replace(/\s/g, ""))}>
          Open it
        </button>
      </div>
    </section>
  );
}
