// node pyodide.cjs PYODIDE_FOLDER SCRIPT: run SCRIPT in Pyodide, in the current folder.
const [home, script] = process.argv.slice(2);

require(home).loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/here", process.cwd());
  const path = JSON.stringify(script);
  pyodide.runPython(`import os, runpy; os.chdir("/here"); runpy.run_path(${path})`);
});
