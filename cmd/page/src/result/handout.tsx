import { useRef } from "preact/hooks";
import { download } from "../download";
import type { Command } from "../engine/command";
import { fresh, typingMs, useCommand } from "../engine/job";
import { Frame } from "./result";

const name = "handout.html";

/** Takes a model and its flags, without a command's name. */
export function Handout({ model: { args, files } }: { model: Command }) {
  const job = useCommand({ args: ["report", ...args, "--players", "--out", name], files }, typingMs);
  const page = fresh(job)?.saved;
  const preview = useRef<HTMLIFrameElement>(null);
  return (
    <Frame title="A handout for players" job={job}>
      {({ saved }) =>
        saved && (
          <>
            <div class="buttons">
              <button class="primary" disabled={!page} onClick={() => preview.current?.contentWindow?.print()}>
                Print
              </button>
              <button disabled={!page} onClick={() => download(name, saved)}>
                Download the handout
              </button>
            </div>
            <iframe ref={preview} title="The handout" sandbox="allow-same-origin allow-modals" srcdoc={saved} />
          </>
        )
      }
    </Frame>
  );
}
