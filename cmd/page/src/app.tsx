import { render } from "preact";
import { useState } from "preact/hooks";
import { Deck } from "./deck/deck";
import { Dice } from "./dice";
import { download } from "./download";
import { Notices } from "./notices";
import { Own } from "./own/own";
import { packedText, unpack } from "./packed";
import { Share } from "./share";
import { edit, isUnsaved, keepLinkedFiles, leaveLink, openWork, visited, work } from "./work/store";

const parts = [
  ["deck", "The deck", Deck],
  ["dice", "Dice", Dice],
  ["own", "Your own", Own],
] as const;

async function downloadLicences(): Promise<void> {
  download("licences.txt", await unpack(packedText("licences"), "text/plain").blob());
}

function Banners() {
  return (
    <>
      <Notices />
      {isUnsaved.value && (
        <div class="banner" role="alert">
          <p>
            This browser's storage is full or shut, so your latest changes would not survive a reload. They are still here: download your
            files, or keep the link from Share.
          </p>
        </div>
      )}
      {visited.value && (
        <div class="banner visiting">
          <p>You are looking at a shared link. Your own work is kept apart, and changes here stay in the link.</p>
          {visited.value.files.length > 0 && <button onClick={keepLinkedFiles}>Add its files to mine</button>}
          <button onClick={leaveLink}>Back to my work</button>
        </div>
      )}
    </>
  );
}

function App() {
  const [isSharing, setSharing] = useState(false);
  const { part } = work.value;
  return (
    <>
      <header class="masthead">
        <div>
          <h1>
            fates <small>proven odds for the table</small>
          </h1>
          <nav aria-label="Parts">
            {parts.map(([name, words]) => (
              <button key={name} aria-current={name === part ? "page" : undefined} onClick={() => edit((draft) => (draft.part = name))}>
                {words}
              </button>
            ))}
          </nav>
          <button class="sharing" aria-expanded={isSharing} onClick={() => setSharing(!isSharing)}>
            Share
          </button>
        </div>
      </header>
      <main>
        <Banners />
        {isSharing && <Share />}
        {parts.map(([name, , Part]) => name === part && <Part key={`${name} ${String(!visited.value)}`} />)}
      </main>
      <footer class="colophon">
        <p>
          Every figure is worked out in this page and rounded from proven bounds; only a simulation samples. Nothing is sent anywhere. The
          cards come from the System Reference Documents 5.1 and 5.2.1 by Wizards of the Coast LLC, under CC-BY-4.0.
        </p>
        <button onClick={() => void downloadLicences()}>Licences</button>
      </footer>
    </>
  );
}

void openWork().then(() => {
  const root = document.getElementById("root") ?? document.body;
  root.replaceChildren();
  render(<App />, root);
});
