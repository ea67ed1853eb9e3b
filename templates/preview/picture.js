// A face's picture, which the server draws when the browser first asks for it.

/** @import { Face } from "./types.js" */
import { fill, make, prose } from "./dom.js";

/** The width of the server's smaller picture of a poker card. */
const SMALL = 420;

/** The server's process. Another may draw the same face differently. */
let server = "";

/** @param {string} id */
export function setServer(id) {
  server = id;
}

/**
 * @param {Face} face
 * @param {number} width In CSS pixels.
 */
export function frontUrl(face, width) {
  const size = width * devicePixelRatio > SMALL * 1.1 ? "large" : "small";
  return `/front/${face.key}?size=${size}&drawing=${face.drawing ?? face.stamp}&server=${server}`;
}

/** Asks again for the pictures that could not be drawn. */
export function retryPictures() {
  for (const image of document.querySelectorAll(".picture:has(.fault:not(:empty)) img")) image.setAttribute("src", image.getAttribute("src") ?? "");
}

export class Picture {
  image = make("img", { loading: "lazy", decoding: "async" });
  fault = make("span", "fault");
  element = make("span", "picture", this.image, this.fault);

  constructor() {
    this.image.addEventListener("load", () => {
      fill(this.fault);
      this.element.classList.remove("offline");
    });
    this.image.addEventListener("error", () => void this.explain());
  }

  /**
   * The browser keeps the old picture in place until it has the new one.
   * @param {Face} face
   * @param {string} url
   */
  show(face, url) {
    this.element.style.aspectRatio = face.size.join(" / ");
    this.image.alt = face.name;
    if (this.image.getAttribute("src") !== url) this.image.src = url;
  }

  async explain() {
    const response = await fetch(this.image.src).catch(() => null);
    this.element.classList.toggle("offline", !response);
    if (!response) fill(this.fault, make("span", {}, "This is not drawn, because cardc serve has stopped."));
    if (response?.status !== 422) return;
    fill(this.fault, make("span", {}, "This cannot be drawn: ", ...prose(await response.text())));
  }
}
