import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { CopyButton, Deeper } from "../controls";
import { typed } from "../engine/command";
import { fresh, type CommandJob } from "../engine/job";
import { limitReached, type Answer, type Screen } from "../engine/protocol";
import { DownloadButton } from "./download-button";
import { Sections, Grid } from "./sections";
import { Status } from "./status";
import { inPageWords } from "./words";

interface FrameProps {
  title: string;
  job: CommandJob;
  children: (answer: Answer) => ComponentChildren;
  footer?: ComponentChildren;
}

/** What every result has: its state, its faults and warnings, and its command. */
export function Frame({ title, job, children, footer }: FrameProps) {
  const id = useId();
  const { value: answer, command } = job;
  const isStale = job.state !== "done";
  return (
    <section class="result" aria-labelledby={id} data-state={job.state}>
      <header>
        <h2 id={id}>{title}</h2>
        <Status job={job} />
      </header>
      {answer && (
        <div class={isStale ? "answer stale" : "answer"} aria-busy={isStale}>
          {answer.fault && <Shortfall answer={answer} message={answer.fault.message} />}
          {answer.warnings.map((warning) => (
            <p class="warning" key={warning}>
              {inPageWords(warning)}
            </p>
          ))}
          {children(answer)}
        </div>
      )}
      <footer>
        {footer}
        {command && (
          <code class="command" title="The same result, from a terminal">
            {typed(command)}
          </code>
        )}
      </footer>
    </section>
  );
}

function Shortfall({ answer, message }: { answer: Answer; message: string }) {
  return (
    <div class={answer.status === limitReached ? "warning" : "fault"} role="alert">
      {answer.status === limitReached && (
        <p>
          <strong>This is more than the page can finish.</strong> {answer.screen && "What it has proven so far is shown. "}
          {message.includes("--max-") && "For the rest, run the command under this result in a terminal, where it has more room."}
        </p>
      )}
      <pre>{inPageWords(message)}</pre>
    </div>
  );
}

interface ResultProps {
  title: string;
  job: CommandJob;
  children?: (screen: Screen) => ComponentChildren;
}

export function Result({ title, job, children = (screen) => <Sections sections={screen.sections} /> }: ResultProps) {
  const answer = fresh(job);
  const screen = answer?.screen;
  const footer = job.value?.screen && (
    <>
      <div class="buttons">
        <CopyButton label="Copy as Markdown" text={screen && answer.output} />
        <DownloadButton label="Download CSV" name={`${job.command?.args[0] ?? ""}.csv`} command={screen && job.command} format="csv" />
      </div>
      <Deeper summary="Digits and bounds">{screen && <Proof screen={screen} />}</Deeper>
    </>
  );
  return (
    <Frame title={title} job={job} footer={footer}>
      {(shown) => shown.screen && children(shown.screen)}
    </Frame>
  );
}

function Proof({ screen: { numbers, moreNumbers, sections } }: { screen: Screen }) {
  const hasVariants = numbers.some(({ variant }) => variant !== numbers[0]?.variant);
  const hasFractions = numbers.some(({ exact }) => exact);
  const headings = ["Figure", "Value", "At least", "At most", ...(hasFractions ? ["Fraction"] : [])];
  const rows = numbers.map(({ variant, name, value, lower, upper, exact }) =>
    [hasVariants ? `${variant}: ${name}` : name, value, lower, upper, exact].slice(0, headings.length).map((text = "") => ({ text })),
  );
  const notes = sections.filter(({ role }) => role === "proof").flatMap((section) => section.notes);
  if (moreNumbers > 0) notes.push(`The CSV has ${moreNumbers.toLocaleString("en")} more figures.`);
  return (
    <>
      <Grid
        label="Digits and bounds"
        table={{ columns: headings.map((heading, i) => ({ heading, isNumeric: i > 0, isBar: false })), rows }}
      />
      {notes.map((note) => (
        <p class="note" key={note}>
          {note}
        </p>
      ))}
    </>
  );
}
