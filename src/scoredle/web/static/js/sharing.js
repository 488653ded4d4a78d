// Sharing a review: as a picture that gives no word away, as text, or as a link.

import { button, card, download, el, fill } from "./dom.js";
import { count } from "./format.js";
import { linkTo } from "./links.js";
import { isWin } from "./tiles.js";

const LAYOUTS = { plain: "Plain", discord: "Discord", reddit: "Reddit" };
const COLOURS = { G: "--correct", Y: "--misplaced", N: "--wrong" };
const [WIDTH, MARGIN, STEP, TOP] = [720, 48, 76, 190];

export function shareCard({ review, game, shares, graded_shares: gradedShares }) {
  const withGrade = el("input", { type: "checkbox" });
  const status = el("div", { role: "status" });
  const layouts = Object.entries(LAYOUTS).map(([layout, name]) => button(name, () => copy((withGrade.checked ? gradedShares : shares)[layout], status)));
  const link = button("Link", () => copy(new URL(linkTo(game), location.href).href, status));
  return card(
    "Share",
    el(
      "div.stack",
      review.summary && button("Share as a picture", () => sharePicture(review, status), { class: "primary" }),
      el("p.faint", "The picture and the plain text give no word away. Or copy it as:"),
      el("div.controls", layouts, link),
      review.summary && el("label.check", withGrade, "Add the line on skill and luck"),
      status,
    ),
  );
}

/** Browsers offer the clipboard only over HTTPS, so on a home network the old way has to do. */
export async function copy(text, status) {
  try {
    await navigator.clipboard.writeText(text);
    fill(status, el("p.faint", "Copied."));
  } catch {
    const box = el("textarea", { rows: 8, readOnly: true, value: text });
    const label = el("span", "Copy it from here:");
    fill(status, el("label", label, box));
    box.focus();
    box.setSelectionRange(0, text.length);
    if (document.execCommand("copy")) fill(label, "Copied. It is here too:");
  }
}

async function sharePicture(review, status) {
  const blob = await new Promise((made) => drawPicture(review).toBlob(made));
  const files = [new File([blob], "scoredle.png", { type: blob.type })];
  const preview = el("img.preview", { src: URL.createObjectURL(blob), alt: `Your game's colours, with skill ${review.skill} and luck ${review.luck_score}` });
  fill(status, preview);
  if (navigator.canShare?.({ files })) await navigator.share({ files }).catch(() => {}); // the player may cancel
  else download(blob, files[0].name);
}

function drawPicture(review) {
  const style = getComputedStyle(document.documentElement);
  const step = Math.min(STEP, (5 * STEP) / review.turns[0].pattern.length);
  const canvas = el("canvas", { width: WIDTH, height: TOP + review.turns.length * step + MARGIN });
  const pen = canvas.getContext("2d");
  const box = (colour, ...place) => {
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillRect(...place);
  };
  const write = (text, x, y, font, colour = "--text", align = "left") => {
    Object.assign(pen, { font, fillStyle: style.getPropertyValue(colour), textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y);
  };
  box("--card", 0, 0, canvas.width, canvas.height);
  const score = `${review.won ? review.turns.length : review.over ? "X" : "?"}/${review.max_guesses}${review.mode === "normal" ? "" : "*"}`;
  write(`Scoredle ${review.puzzle === null ? "" : `${count(review.puzzle)} `}${score}`, MARGIN, 70, "bold 44px Georgia, serif");
  write(`Skill ${review.skill} · Luck ${review.luck_score}`, MARGIN, 132, "bold 34px system-ui, sans-serif", "--good");
  review.turns.forEach((turn, row) => {
    const y = TOP + row * step;
    [...turn.pattern].forEach((colour, place) => box(COLOURS[colour], MARGIN + place * step, y, 0.9 * step, 0.9 * step));
    if (!isWin(turn.pattern)) write(`${count(turn.valid)} left`, MARGIN + 5 * STEP + 12, y + 0.45 * step, "24px system-ui, sans-serif", "--faint");
    write(String(turn.skill), WIDTH - MARGIN, y + 0.45 * step, "bold 30px system-ui, sans-serif", "--text", "right");
  });
  write("skill", WIDTH - MARGIN, TOP - 16, "20px system-ui, sans-serif", "--faint", "right");
  return canvas;
}
