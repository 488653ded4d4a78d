// @ts-check
// Sharing a review: as a picture that gives no word away, as text, or as a link.

import { site } from "./device.js";
import { button, checkbox, download, el, reveal } from "./dom.js";
import { count } from "./format.js";
import { linkTo } from "./links.js";
import { config } from "./settings.js";
import { isWin } from "./tiles.js";

const LAYOUTS = { plain: "Plain", discord: "Discord", reddit: "Reddit" };
const COLOURS = { G: "--correct", Y: "--misplaced", N: "--wrong" };
export const [WIDTH, MARGIN] = [720, 48];
const [STEP, TOP] = [76, 230];

/**
 * What was last copied or drawn. A `text` is there if it has to be shown, for want of a clipboard.
 * @typedef {{text?: string, picture?: string, description?: string}} Shared
 */

/**
 * @param {import("./review.js").ReviewScreen} screen
 * @param {api.ReviewState} reviewed
 */
export function shareCard(screen, { review, number, game, shares, graded_shares: gradedShares, captions }) {
  const { withGrade, shared } = screen.state;
  const graded = "summary" in review && review;
  const layouts = Object.entries(LAYOUTS).map(([layout, name]) => button(name, () => copy(screen, (withGrade ? gradedShares : shares)[layout])));
  const description = graded && `Your game's colours, with skill ${graded.skill} and luck ${graded.luck_score}`;
  return el(
    "section.card",
    { "aria-label": "Share", ref: reveal },
    el(
      "div.stack",
      graded && button("Share as a picture", () => sharePicture(screen, drawPicture(graded, number, (graded.won && captions?.crowd_share) || null), description), { class: "primary" }),
      el("p.faint", "The picture and the plain text give no word away. Or copy it as:"),
      el("div.controls", layouts, button("Link", () => copy(screen, new URL(linkTo({ ...game, doubt: null }), location.href).href))),
      graded && checkbox("Add the line on skill and luck", withGrade, (checked) => screen.set({ withGrade: checked })),
      sharedView(shared),
    ),
  );
}

/** Browsers offer the clipboard only over HTTPS, so on a home network the text is shown. */
export async function copy(screen, text) {
  try {
    await navigator.clipboard.writeText(text);
    screen.set({ shared: {} });
  } catch {
    screen.set({ shared: { text } });
  }
}

/** @param {HTMLCanvasElement} canvas */
export async function sharePicture(screen, canvas, description) {
  const blob = await new Promise((made) => canvas.toBlob(made));
  const files = [new File([blob], "scoredle.png", { type: blob.type })];
  screen.set({ shared: { picture: URL.createObjectURL(blob), description } });
  if (navigator.canShare?.({ files })) await navigator.share({ files }).catch(() => {}); // the player may cancel
  else download(blob, files[0].name);
}

function copyByHand(box) {
  box?.focus();
  box?.setSelectionRange(0, box.value.length);
  if (box) document.execCommand("copy");
}

/** @param {Shared | null} shared */
export function sharedView(shared) {
  const { text, picture, description } = shared ?? {};
  const box = text && el("label", "Copy it from here:", el("textarea", { key: text, rows: 8, readOnly: true, value: text, ref: copyByHand }));
  const image = picture && el("img.preview", { src: picture, alt: description, onload: ({ target }) => reveal(target) });
  return el("div", { role: "status" }, shared && (box || image || el("p.faint", { ref: reveal }, "Copied.")));
}

/** A text in lines that fit the `room`. Only a word that is too long by itself is broken. */
export function wrapped(text, font, room) {
  const pen = Object.assign(/** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d")), { font });
  const fits = (line) => pen.measureText(line.trimEnd()).width <= room;
  const lines = [""];
  for (const piece of (text.match(/[^\s-]*[\s-]+|\S+/g) ?? []).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

/** An empty picture in the page's colours, with the means to draw on it. */
export function sheet(tall) {
  const style = getComputedStyle(document.documentElement);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: tall });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const box = (colour, x, y, width, height) => {
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillRect(x, y, width, height);
  };
  const write = (text, x, y, font, colour = "--text", align = "left", room = WIDTH - MARGIN - (align === "left" ? x : 0)) => {
    Object.assign(pen, { font, fillStyle: style.getPropertyValue(colour), textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  };
  box("--card", 0, 0, canvas.width, canvas.height);
  return { canvas, box, write };
}

/** @param {api.GradedReview} review */
function drawPicture(review, number, beaten) {
  const step = Math.min(STEP, (5 * STEP) / review.turns[0].pattern.length);
  const { canvas, box, write } = sheet(TOP + review.turns.length * step + 1.5 * MARGIN);
  const score = `${review.won ? review.turns.length : review.over ? "X" : "?"}/${review.max_guesses}${review.mode === "normal" ? "" : "*"}`;
  write(`Scoredle ${number === null ? "" : `${count(number)} `}${score}`, MARGIN, 70, "bold 44px Georgia, serif");
  write(`Skill ${review.skill} · Luck ${review.luck_score}`, MARGIN, 132, "bold 34px system-ui, sans-serif", "--good");
  if (beaten !== null) write(`Beat an estimated ${beaten}% of players`, MARGIN, 180, "26px system-ui, sans-serif", "--faint");
  review.turns.forEach((turn, row) => {
    const y = TOP + row * step;
    [...turn.pattern].forEach((colour, place) => box(COLOURS[colour], MARGIN + place * step, y, 0.9 * step, 0.9 * step));
    if (!isWin(turn.pattern)) write(`${count(turn.valid)} left`, MARGIN + 5 * STEP + 12, y + 0.45 * step, "24px system-ui, sans-serif", "--faint");
    write(String(turn.skill), WIDTH - MARGIN, y + 0.45 * step, "bold 30px system-ui, sans-serif", "--text", "right");
  });
  write("skill", WIDTH - MARGIN, TOP - 16, "20px system-ui, sans-serif", "--faint", "right");
  // The address of one's own computer would be of no use to anyone else.
  if (site || config.is_public) write(`${location.host}${location.pathname}`.replace(/\/(index\.html)?$/, ""), MARGIN, canvas.height - 0.8 * MARGIN, "24px system-ui, sans-serif", "--faint");
  return canvas;
}
