// Python for one page, away from the page's own thread, so that Stop can end it.
// A request is {id, fresh, blocks: [{source, carryOn, apart}]}; only the last block's output is sent.
import { loadPyodide } from "./python/pyodide.mjs";

let current = null; // the id to send output under, or null while earlier blocks are replayed
const show = (kind, text) => current !== null && postMessage({ id: current, kind, text });

const ready = (async () => {
  const pyodide = await loadPyodide();
  const library = await fetch(new URL("python/library.zip", import.meta.url));
  pyodide.unpackArchive(await library.arrayBuffer(), "zip");
  pyodide.runPython("import sys; sys.argv = ['']");
  return pyodide.pyimport("session").Session;
})();

let session;
onmessage = async ({ data: { id, fresh, blocks } }) => {
  try {
    const Session = await ready;
    postMessage({ id, kind: "started" });
    if (fresh || !session) session = Session(show);
    for (const [i, { source, carryOn, apart }] of blocks.entries()) {
      current = i === blocks.length - 1 ? id : null;
      session.run(source, carryOn, apart);
    }
  } catch (error) {
    postMessage({ id, kind: "broken", text: String(error) });
  }
  postMessage({ id, kind: "done" });
};
