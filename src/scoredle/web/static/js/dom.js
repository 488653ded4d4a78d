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
    else if (key.includes("-") || !(key in node)) node.setAttribute(key, value);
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

export function form(name, onSubmit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return el(`form.${name}`, { onsubmit }, content);
}

export const wordInput = (attributes = {}) =>
  el("input", { autocomplete: "off", autocapitalize: "none", spellcheck: false, ...attributes });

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
