import { Deeper } from "../controls";
import { flag } from "../engine/command";
import { fresh, useCommand, type CommandJob } from "../engine/job";
import { Figure } from "../result/figure";
import { Result } from "../result/result";
import { endingsIn, having, Sections } from "../result/sections";
import { mostDraws, type Setup } from "../work/work";
import { settingsOf } from "./setup";

export function Odds({ setup, job }: { setup: Setup; job: CommandJob }) {
  const byDraws = useCommand({
    args: ["compare", setup.edition, ...flag("set", ...settingsOf(setup, "habit")), "--vary", `draws=1..${mostDraws}`, "--endings-only"],
  });
  return (
    <>
      <Result title="How it ends" job={job} />
      <Result title="By the number of draws" job={byDraws}>
        {({ sections }) => {
          const chart = sections.find((section) => section.chart)?.chart;
          return (
            <>
              {chart && <Figure chart={chart} marked={setup.draws ?? undefined} />}
              <Deeper summary="As a table">
                <Sections sections={having(sections, "").filter((section) => section.table)} />
              </Deeper>
            </>
          );
        }}
      </Result>
    </>
  );
}

/** On a phone the odds are far above the cards, so this keeps them in sight. */
export function Glance({ job }: { job: CommandJob }) {
  const answer = fresh(job);
  const table = having(answer?.screen?.sections ?? [], "endings")[0]?.table;
  return (
    <p class="glance" aria-hidden="true">
      {table
        ? endingsIn(table).map(({ name, chance }) => (
            <span key={name}>
              {name} <strong>{chance}</strong>
            </span>
          ))
        : (answer?.fault?.message ?? "…")}
    </p>
  );
}
