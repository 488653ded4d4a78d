// Words and numbers as the page shows them.

const segmenter = new Intl.Segmenter();
let language;

export function setLanguage(code) {
  language = code ?? "en";
}

export const lettersOf = (word) => Array.from(segmenter.segment(word), (part) => part.segment);
export const lower = (text) => text.toLocaleLowerCase(language);

/** Letter for letter, so that ß does not become SS. */
export const capitals = (word) =>
  lettersOf(word)
    .map((letter) => [letter, letter.toLocaleUpperCase(language)])
    .map(([letter, capital]) => (lettersOf(capital).length === 1 ? capital : letter))
    .join("");

export const count = (number) => number.toLocaleString("en");
export const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;
export const guesses = (number) => plural(number, "guess", "guesses");
export const wordsLeft = ({ valid, likely }) => `${plural(valid, "word")} left, ${count(likely)} likely`;

const twoPlaces = (signDisplay) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay }).format;
export const fixed = twoPlaces("negative");
export const signed = twoPlaces("exceptZero");

/** Only certainty reads as 100%, and only impossibility as 0%. */
export function percent(chance) {
  const margin = Math.min(chance, 1 - chance);
  const digits = margin <= 0 || margin >= 0.05 ? 0 : Math.max(1, Math.ceil(-Math.log10(margin * 100)));
  return `${(chance * 100).toFixed(digits)}%`;
}
