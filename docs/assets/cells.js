// The buttons of each block of Python, and the slider through a backward pass.
(() => {
  const assets = new URL(".", document.currentScript.src);
  const cells = [...document.querySelectorAll(".cell[data-role]")];
  const MOST_OUTPUT = 200000; // characters, against an endless loop that prints
  const HOW_TO_TURN_ON =
    "Running code needs the site to be built after `npm install --prefix docs`, and to be served, " +
    "as by `mkdocs serve`. Or copy this block into Python.";

  let worker = null;
  let ran = []; // the sources of the page's steps that the worker's variables come from
  let running = null; // {cell, output, id, size}
  let nextId = 0;

  const sourceOf = (cell) => (cell.querySelector("textarea")?.value ?? cell.dataset.source).trimEnd();
  const button = (cell, name) => cell.querySelector(`[data-do="${name}"]`);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function addButton(cell, name, label) {
    if (!button(cell, name)) {
      cell.querySelector(".bar").append(make("button", { textContent: label }));
      cell.querySelector(".bar").lastChild.dataset.do = name;
    }
  }

  function append(output, kind, text) {
    if (kind === "svg") {
      const picture = make("div", { className: "picture" });
      picture.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
      output.append(picture);
    } else if (kind === "text" && output.lastChild?.className === "text") {
      output.lastChild.append(text);
    } else {
      output.append(make("pre", { className: kind, textContent: text }));
    }
  }

  function finish(note) {
    const { cell, output } = running;
    output.querySelector(".status")?.remove();
    if (note) append(output, "note", note);
    if (!output.firstChild) append(output, "note", "Done.");
    button(cell, "stop").remove();
    cell.removeAttribute("aria-busy");
    running = null;
  }

  function stop(note = "Stopped.") {
    worker?.terminate();
    [worker, ran] = [null, []];
    if (running) finish(note);
  }

  function hear({ data: { id, kind, text } }) {
    if (id !== running?.id) return;
    if (kind === "done") return finish();
    if (kind === "broken") return stop(`Python could not go on. ${text}`);
    if (kind === "started") return (running.output.firstChild.textContent = "Running…");
    running.size += kind === "svg" ? 1000 : text.length;
    append(running.output, kind, text);
    if (running.size > MOST_OUTPUT) stop("Stopped, because there was too much output.");
  }

  // What the worker must run: the earlier steps that it has not, and then this block.
  function request(cell) {
    const { role, check } = cell.dataset;
    const usesPage = ["step", "exercise", "solution"].includes(role);
    const before = usesPage ? cells.slice(0, cells.indexOf(cell)) : [];
    const steps = before.filter((other) => other.dataset.role === "step").map(sourceOf);
    const fresh = !usesPage || !ran.length || ran.some((source, i) => source !== steps[i]);
    const replayed = steps.slice(fresh ? 0 : ran.length).map((source) => ({ source, carryOn: true }));
    const own = { source: `${sourceOf(cell)}\n${check}`, apart: role !== "step" };
    own.carryOn = role === "step" || role === "alone"; // as the prompt does
    ran = role === "step" ? [...steps, sourceOf(cell)] : steps;
    return { fresh, blocks: [...replayed, own] };
  }

  function run(cell) {
    if (running) stop();
    cell.querySelector(".live")?.remove();
    const output = cell.appendChild(make("div", { className: "live", ariaLive: "polite" }));
    if (location.protocol === "file:") return append(output, "note", HOW_TO_TURN_ON);
    append(output, "status", worker ? "Running…" : "Loading Python…");
    if (!worker) {
      worker = new Worker(new URL("python-worker.js", assets), { type: "module" });
      worker.onmessage = hear;
      worker.onerror = () => stop(HOW_TO_TURN_ON);
    }
    running = { cell, output, id: nextId++, size: 0 };
    cell.setAttribute("aria-busy", "true");
    addButton(cell, "reset", "Reset");
    addButton(cell, "stop", "Stop");
    worker.postMessage({ id: running.id, ...request(cell) });
  }

  function edit(cell) {
    let editor = cell.querySelector("textarea");
    if (!editor) {
      editor = make("textarea", { value: cell.dataset.source.trimEnd(), spellcheck: false });
      Object.assign(editor, { ariaLabel: "Python code", autocapitalize: "off" });
      const fit = () => {
        editor.style.height = 0;
        editor.style.height = `${editor.scrollHeight + 2}px`;
      };
      editor.oninput = fit;
      editor.onkeydown = (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (event.shiftKey || event.ctrlKey || event.metaKey) return run(cell);
        const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
        const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
        document.execCommand("insertText", false, `\n${indent}`); // this way, undo still works
      };
      cell.querySelector(".written").after(editor);
      addButton(cell, "reset", "Reset");
      fit();
    }
    editor.focus();
  }

  function reset(cell) {
    if (running) stop();
    ran = [];
    for (const part of cell.querySelectorAll("textarea, .live, [data-do=reset]")) part.remove();
  }

  async function copy(cell) {
    const isEdited = sourceOf(cell) !== cell.dataset.source.trimEnd();
    await navigator.clipboard.writeText(isEdited ? `${sourceOf(cell)}\n` : cell.dataset.copy);
    button(cell, "copy").textContent = "Copied";
    setTimeout(() => (button(cell, "copy").textContent = "Copy"), 1200);
  }

  const actions = { run, edit, reset, copy, stop: () => stop() };
  for (const cell of cells) {
    cell.querySelector(".bar").onclick = ({ target }) => actions[target.dataset.do]?.(cell);
  }

  for (const steps of document.querySelectorAll(".steps")) {
    steps.querySelector("input").oninput = ({ target }) =>
      steps.querySelectorAll("figure").forEach((frame, i) => (frame.hidden = i + 1 !== target.valueAsNumber));
  }
})();
