// A file input that sends its file in pieces. A file over the limit sends only its name and size.
const PIECE = 2 ** 22;

function render({ model, el }) {
  const input = el.appendChild(document.createElement("input"));
  Object.assign(input, { type: "file", accept: ".csv,.tsv,.txt,.xlsx", ariaLabel: "A table" });
  // Otherwise a file that was mended and chosen again would count as no change.
  input.onclick = () => (input.value = "");
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    const bytes = size > model.get("limit") ? new ArrayBuffer(0) : await file.arrayBuffer();
    for (let start = 0, last = false; !last; start += PIECE) {
      last = start + PIECE >= bytes.byteLength;
      const piece = bytes.slice(start, start + PIECE);
      model.send({ name, size, first: start === 0, last }, undefined, [piece]);
    }
  };
}

export default { render };
