import type { Job } from "../engine/job";

/** Says what a job is doing, unless it is done. */
export function Status<Value>({ job: { state, value, progress, stop, retry } }: { job: Job<Value> }) {
  const isKnown = progress && progress.total > 0;
  const count =
    progress && `${progress.done.toLocaleString("en")}${isKnown ? ` of ${progress.total.toLocaleString("en")}` : ""} ${progress.units}`;
  const words = {
    done: "",
    working: "Working…",
    stopped: "Stopped.",
    crashed: "The engine crashed, perhaps for want of memory. Your work is safe.",
  }[state];
  return (
    <div class={`status ${state}`}>
      <span role="status">
        {words}
        {words && value !== undefined && " What is shown is out of date."}
      </span>
      {state === "working" && (
        <>
          {isKnown ? <progress aria-label="Progress" value={progress.done} max={progress.total} /> : <progress aria-label="Progress" />}
          {count && <span>{count}</span>}
        </>
      )}
      {state !== "done" && <button onClick={state === "working" ? stop : retry}>{state === "working" ? "Stop" : "Try again"}</button>}
    </div>
  );
}
