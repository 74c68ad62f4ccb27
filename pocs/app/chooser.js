// The browser's half of chooser.py: it offers a file, and sends each slice that Python asks for.

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.style.display = "none";
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button",
    innerHTML: '<i class="fa fa-upload" aria-hidden="true"></i>',
    onclick: () => input.click(),
  });
  button.append(model.get("description"));
  el.append(button, input);

  let file, id;
  input.onchange = () => {
    if (!input.files.length) return;
    [file, id] = [input.files[0], Math.random().toString(36)];
    input.value = ""; // or choosing the same file again would do nothing
    model.send({ id, name: file.name, size: file.size });
  };
  model.on("msg:custom", async (wanted) => {
    if (wanted.id !== id) return; // it is for another view, or an earlier file
    const slice = await file.slice(wanted.start, wanted.stop).arrayBuffer().catch(() => null);
    model.send(wanted, undefined, slice ? [slice] : []);
  });
}

export default { render };
