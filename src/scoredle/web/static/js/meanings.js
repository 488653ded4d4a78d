// @ts-check
// Links from a review's words to their meanings.

import { el } from "./dom.js";
import { lower } from "./format.js";

/** @param {api.ReviewState} reviewed */
export const meaning = ({ wiktionary, spellings }, word, text = word) =>
  el("a", { href: wiktionary.replace("{}", encodeURIComponent(Object.hasOwn(spellings, word) ? spellings[word] : word)), target: "_blank", rel: "noreferrer" }, text);

/**
 * A sentence, with its uncommon words as links and the `better` one in bold.
 * @param {api.ReviewState} reviewed
 */
export const withMeanings = (reviewed, text, better) =>
  text.split(/(\p{Lu}{2,})/u).map((part, place) => {
    const word = place % 2 ? lower(part) : "";
    const shown = reviewed.captions?.uncommon.includes(word) ? meaning(reviewed, word, part) : part;
    return word === better ? el("b", shown) : shown;
  });
