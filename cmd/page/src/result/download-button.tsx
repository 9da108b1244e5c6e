import { useState } from "preact/hooks";
import { download } from "../download";
import { run, type Command, type Format } from "../engine/command";
import { notify } from "../notices";

interface Props {
  label: string;
  name: string;
  command: Command | undefined;
  format: Format;
}

/** Saves what a command prints. A second press stops it. */
export function DownloadButton({ label, name, command, format }: Props) {
  const [control, setControl] = useState<AbortController>();
  async function save(wanted: Command) {
    const stopper = new AbortController();
    setControl(stopper);
    try {
      const { output, fault } = await run(wanted, format, { signal: stopper.signal });
      if (output) download(name, output);
      else notify(`There is nothing to download: ${fault?.message ?? "the command printed nothing"}`);
    } catch {
      if (!stopper.signal.aborted) notify(`The engine crashed while it wrote ${name}. Your work is safe.`);
    }
    setControl(undefined);
  }
  return (
    <button disabled={!command && !control} onClick={() => (control ? control.abort() : command && void save(command))}>
      {control ? "Preparing… stop" : label}
    </button>
  );
}
