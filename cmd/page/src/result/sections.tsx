import { useMemo } from "preact/hooks";
import { Deeper } from "../controls";
import type { Role, Section, Table } from "../engine/protocol";
import { Figure } from "./figure";

/** The roles that wait behind a click, and what the click says. The proof is with the digits. */
const deeper: Partial<Record<Role, string>> = { rules: "The rules that differ", changes: "The changes, as differences" };

export function Sections({ sections }: { sections: Section[] }) {
  return (
    <>
      {sections.map((section, i) => section.role !== "proof" && !deeper[section.role] && <Part key={i} section={section} />)}
      {Object.entries(deeper).map(([role, summary]) => {
        const hidden = sections.filter((section) => section.role === role);
        return (
          hidden.length > 0 && (
            <Deeper key={role} summary={summary}>
              {hidden.map((section, i) => (
                <Part key={i} section={section} />
              ))}
            </Deeper>
          )
        );
      })}
    </>
  );
}

export function having(sections: Section[], ...roles: Role[]): Section[] {
  return sections.filter(({ role }) => roles.includes(role));
}

function Part({ section }: { section: Section }) {
  const { role, title, text, code, table, chart, notes } = section;
  const hasBars = table?.columns.some(({ isBar }) => isBar) && chart?.kind === "bars";
  return (
    <div class={`part ${role}`}>
      {title && <h3>{title}</h3>}
      {text.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {code && <pre>{code}</pre>}
      {chart && role !== "endings" && role !== "options" && !hasBars && <Figure chart={chart} />}
      {table && role === "endings" && <Endings table={table} shares={chart?.series[0]?.y ?? []} />}
      {table && role === "means" && <Means table={table} />}
      {table && role !== "endings" && role !== "means" && <Grid table={table} label={title || (table.columns[0]?.heading ?? "")} />}
      {notes.map((note) => (
        <p class="note" key={note}>
          {note}
        </p>
      ))}
    </div>
  );
}

export function Grid({ table, label }: { table: Table; label: string }) {
  // A long table is laid out once, and not at every key that is typed elsewhere.
  return useMemo(() => {
    const kinds = table.columns.map(({ isNumeric, isBar }) => (isBar ? "bar" : isNumeric ? "number" : "text"));
    return (
      <div class="scroll" tabIndex={0} role="group" aria-label={`Table: ${label}`}>
        <table>
          {table.columns.some(({ heading }) => heading) && (
            <thead>
              <tr>
                {table.columns.map(({ heading }, c) =>
                  heading ? (
                    <th key={c} scope="col" class={kinds[c]}>
                      {heading}
                    </th>
                  ) : (
                    <td key={c} class={kinds[c]} />
                  ),
                )}
              </tr>
            </thead>
          )}
          <tbody>
            {table.rows.map((row, r) => (
              <tr key={r}>
                {row.map(({ text, share }, c) =>
                  c === 0 && text ? (
                    <th key={c} scope="row" class={kinds[c]}>
                      {text}
                    </th>
                  ) : (
                    <td key={c} class={kinds[c]}>
                      {share ? <Bar share={share} /> : text}
                    </td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  }, [table, label]);
}

function Bar({ share }: { share: number }) {
  return <span class="fill" style={{ width: `${100 * share}%` }} />;
}

export function endingsIn({ columns, rows }: Table) {
  return rows.map((row) => {
    const under = (heading: string) => row[columns.findIndex((column) => column.heading === heading)]?.text ?? "";
    return {
      name: under("Ending"),
      meaning: under("What it means"),
      chance: under("Percent") || under("Chance"),
      odds: [under("Fraction"), under("Odds")].filter(Boolean).join(", "),
    };
  });
}

function Endings({ table, shares }: { table: Table; shares: (number | null)[] }) {
  const endings = endingsIn(table).map((ending, i) => ({ ...ending, share: shares[i] ?? 0 }));
  return (
    <ul>
      {endings
        .toSorted((a, b) => Number(b.name === "safe") - Number(a.name === "safe"))
        .map(({ name, meaning, chance, odds, share }) => (
          <li key={name} data-ending={name}>
            <strong>{name}</strong>
            <span class="note meaning">{meaning}</span>
            <span class="note odds">{odds}</span>
            <span class="chance">{chance}</span>
            <span class="track">
              <Bar share={share} />
            </span>
          </li>
        ))}
    </ul>
  );
}

function Means({ table }: { table: Table }) {
  return (
    <>
      <h3>On average</h3>
      <dl>
        {table.rows.map(([name, ...figures], i) => (
          <div key={i}>
            <dt>{name?.text.replace(/^Expected /, "").replaceAll("_", " ")}</dt>
            {figures.map(({ text }, c) => (
              <dd key={c}>{text}</dd>
            ))}
          </div>
        ))}
      </dl>
    </>
  );
}
