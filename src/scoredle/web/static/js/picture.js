// Taking a screenshot in: chosen, dropped or pasted.

import { latestOnly } from "./api.js";
import { busy, el, errorLine, failure, fill } from "./dom.js";
import { rules } from "./settings.js";

const MOST_BYTES = 20_000_000;

/** `onRows` gets the rows that were read, a problem if there was one, and the rows at fault. */
export function picturePicker(label, status, onRows, left, given) {
  const ask = latestOnly();
  const read = async (file) => {
    if (file.size > MOST_BYTES) return fill(status, errorLine("This picture is over 20 MB."));
    fill(status, busy("Reading the picture"));
    try {
      const { rows, problem, marked } = await ask(`picture?${new URLSearchParams({ words: rules.words, length: rules.length })}`, file);
      fill(status);
      onRows(rows.map(([word, pattern]) => ({ word, patterns: [pattern] })), problem, marked);
    } catch (error) {
      fill(status, failure(error, () => read(file)));
    }
  };
  const take = (event) => {
    const [file] = (event.clipboardData ?? event.dataTransfer).files;
    if (!file) return;
    event.preventDefault();
    read(file);
  };
  document.addEventListener("paste", take, { signal: left });
  document.addEventListener("drop", take, { signal: left });
  document.addEventListener("dragover", (event) => event.preventDefault(), { signal: left });
  const onchange = ({ target }) => {
    if (target.files.length) read(target.files[0]);
    target.value = "";
  };
  if (given) read(given);
  return el("label.button.picker", label, el("input.spoken", { type: "file", accept: "image/png,image/jpeg,image/webp", onchange }));
}
