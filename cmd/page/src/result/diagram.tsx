import { download } from "../download";
import type { Command } from "../engine/command";
import { fresh, typingMs, useCommand, useJob } from "../engine/job";
import { askOnce } from "../engine/worker";
import { Frame } from "./result";

/** Takes a command that exports a chain for Graphviz. The drawing is an image, in which no name can act. */
export function Diagram({ command }: { command: Command }) {
  const exported = useCommand(command, typingMs);
  const dot = fresh(exported)?.saved;
  const drawn = useJob(dot ? { key: dot, work: ({ signal }) => askOnce<string>("diagram-worker", dot, signal) } : undefined);
  const svg = fresh(drawn);
  const job = dot ? { ...drawn, value: exported.value, command } : exported;
  const footer = (
    <div class="buttons">
      <button disabled={!svg} onClick={() => download("diagram.svg", svg ?? "")}>
        Download SVG
      </button>
    </div>
  );
  return (
    <Frame title="Diagram" job={job} footer={footer}>
      {({ saved }) =>
        saved &&
        drawn.value && (
          <div class="scroll diagram" tabIndex={0} role="group" aria-label="Diagram">
            <img
              alt="The states, with an arrow and its chance for each step"
              src={`data:image/svg+xml,${encodeURIComponent(drawn.value)}`}
            />
          </div>
        )
      }
    </Frame>
  );
}
