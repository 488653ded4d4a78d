// Building the page. Text only ever becomes text nodes, never markup.

/** `el("p.faint", {title: "x"}, "text", child)`. Empty children are left out. */
export function el(name, ...content) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key === "style") Object.entries(value).forEach((rule) => node.style.setProperty(...rule));
    else if (key === "class") node.classList.add(...value.split(" ").filter(Boolean));
    else if (key.includes("-") || key === "autocorrect" || !(key in node)) node.setAttribute(key, value);
    else node[key] = value;
  }
  return fill(node, ...content);
}

export function fill(node, ...content) {
  node.replaceChildren(...content.flat(Infinity).filter(Boolean));
  return node;
}

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

export const busy = (text) => el("div.busy", { role: "status" }, text);
export const errorLine = (text) => el("p.error", { role: "alert" }, text);
export const card = (title, ...content) => el("section.card", el("h2", title), content);

/** An error, with a way to try again if that may help. */
export const failure = (error, retry, ...more) =>
  el("div.failure", errorLine(error.message), el("div.controls", error.mayPass && button("Try again", retry), more));

/** Fill `place` with what `work` gives. Meanwhile it says `doing`, and after a failure it offers a retry. */
export async function load(place, doing, work) {
  fill(place, busy(doing));
  try {
    fill(place, await work());
  } catch (error) {
    fill(place, failure(error, () => load(place, doing, work)));
  }
}

/** A button that asks for a second tap, as its deed cannot be undone. */
export function carefulButton(label, question, act) {
  const node = button(label, () => {
    if (node.textContent === question) act();
    else node.textContent = question;
  }, { class: "danger", onblur: () => (node.textContent = label) });
  return node;
}

/** `names` maps each value to its text. */
export function select(label, names, chosen, choose, attributes = {}) {
  const options = Object.entries(names).map(([value, name]) => el("option", { value, selected: value === String(chosen) }, name));
  return el("label", label, el("select", { onchange: (event) => choose(event.target.value), ...attributes }, options));
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function form(name, onSubmit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return el(`form.${name}`, { onsubmit }, content);
}

export const wordInput = (attributes = {}) =>
  el("input", { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: false, ...attributes });

export function table(headings, rows) {
  const cells = ([first, ...rest]) => [el("th", { scope: "row" }, first), rest.map((cell) => el("td", cell))];
  return el(
    "table",
    el("thead", el("tr", headings.map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", rows.map((row) => el("tr", cells(row)))),
  );
}

/** Say something to a screen reader. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
