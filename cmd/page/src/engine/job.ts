// Hooks that keep an answer up to date with its question, and know when it is not.
import { useEffect, useRef, useState } from "preact/hooks";
import { run, type Command } from "./command";
import { ask, type Watch } from "./pool";
import type { Answer, Files, Progress, Subject } from "./protocol";

export interface Job<Value = Answer> {
  /** Unless this is "done", the value answers an earlier question. */
  state: "working" | "done" | "stopped" | "crashed";
  value?: Value;
  progress?: Progress;
  stop: () => void;
  retry: () => void;
}

export interface CommandJob extends Job {
  command?: Command;
}

/** The pause after a key before work starts. */
export const typingMs = 300;

interface Task<Value> {
  /** Tells tasks apart. */
  key: string;
  work: (watch: Watch) => Promise<Value>;
}

/** With no task, the job waits for one. */
export function useJob<Value>(task: Task<Value> | undefined, delayMs = 0): Job<Value> {
  const { key, work } = task ?? {};
  type Held = Pick<Job<Value>, "state" | "value" | "progress"> & { key?: string };
  const [held, setHeld] = useState<Held>({ state: "working" });
  const [tries, setTries] = useState(0);
  const latest = useRef({ work, delayMs, control: new AbortController() });
  Object.assign(latest.current, { work, delayMs });

  useEffect(() => {
    const { work, delayMs } = latest.current;
    const control = (latest.current.control = new AbortController());
    const hold = (change: Held) => {
      if (!control.signal.aborted) setHeld(({ value }) => ({ key, value, ...change }));
    };
    hold({ state: "working" });
    if (!work) return undefined;
    const timer = setTimeout(() => {
      work({ signal: control.signal, onProgress: (progress) => hold({ state: "working", progress }) }).then(
        (value) => hold({ state: "done", value }),
        () => hold({ state: "crashed" }),
      );
    }, delayMs);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [key, tries]);

  return {
    ...(held.key === key ? held : { state: "working", value: held.value }),
    stop: () => {
      latest.current.control.abort();
      setHeld(({ value }) => ({ key, value, state: "stopped" }));
    },
    retry: () => setTries(tries + 1),
  };
}

const mostRemembered = 30;
const remembered = new Map<string, Answer>();

async function recall(key: string, work: () => Promise<Answer>): Promise<Answer> {
  const answer = remembered.get(key) ?? (await work());
  remembered.delete(key);
  remembered.set(key, answer);
  for (const old of [...remembered.keys()].slice(0, -mostRemembered)) remembered.delete(old);
  return answer;
}

const blobKeys = new WeakMap<Blob, number>();
let blobs = 0;

function keyOf(question: object): string {
  return JSON.stringify(question, (_, value: unknown) => {
    if (!(value instanceof Blob)) return value;
    if (!blobKeys.has(value)) blobKeys.set(value, blobs++);
    return blobKeys.get(value);
  });
}

function useAnswer<Question extends object>(
  question: Question | undefined,
  work: (question: Question, watch: Watch) => Promise<Answer>,
  delayMs?: number,
): Job {
  const key = question ? keyOf(question) : "";
  return useJob(question && { key, work: (watch) => recall(key, () => work(question, watch)) }, remembered.has(key) ? 0 : delayMs);
}

export function useCommand(command: Command | undefined, delayMs?: number): CommandJob {
  return { ...useAnswer(command, (asked, watch) => run(asked, "markdown", watch), delayMs), command };
}

export function useDescription(subject: Subject | undefined, files?: Files, delayMs?: number): Job {
  return useAnswer(subject && { describe: subject, files }, ask, delayMs);
}

export function fresh<Value>(job: Job<Value>): Value | undefined {
  return job.state === "done" ? job.value : undefined;
}
