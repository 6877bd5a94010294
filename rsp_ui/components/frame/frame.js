import { light } from "./lights.js";
import { morph } from "./morph.js";
import { save } from "./save.js";
import { Walkers } from "./walkers.js";

const RETRY = 400; // milliseconds

export default function ({ data, parentElement, setTriggerValue }) {
  const frame = (parentElement.frame ??= new Frame(parentElement));
  frame.receive(data, (word, side) => setTriggerValue("word", [word, side ?? null]));
  return () => frame.stop();
}

// Shows the exact picture, or while a slider is in hand, the one that was sent ahead for that stop.
class Frame {
  constructor(root) {
    this.figure = root.querySelector("figure");
    this.caption = root.querySelector(".caption");
    this.aside = root.querySelector(".aside");
    this.walkers = new Walkers(root.querySelector(".walkers"), root.querySelector(".count"));
    this.ahead = new Map(); // by address: the pictures at a slider's stops, or null while they load
    root.querySelector(".save").onclick = () => save(this.picture, this.data.name);
    root.querySelector(".again").onclick = () => this.walkers.play(true);

    const pointAt = ({ target }) => light(this.picture, target?.closest("[data-key]")?.dataset.key);
    this.figure.onpointerover = pointAt;
    this.figure.addEventListener("focusin", pointAt);
    this.figure.onpointerleave = () => pointAt({});
    this.figure.addEventListener("focusout", () => pointAt({}));
    this.figure.onclick = ({ target }) => {
      const { word, side } = target.closest("[data-word]")?.dataset ?? {};
      if (word) this.open(word, side);
    };
    this.figure.onkeydown = (event) => event.key === "Enter" && this.figure.onclick(event);
    this.fitter = new ResizeObserver(() => this.fit());
  }

  receive(data, open) {
    const isNewScene = data.name !== this.data?.name || data.reading !== this.data?.reading;
    Object.assign(this, { data, open });
    this.figure.ariaLabel = data.reading;
    const urls = Object.values(data.lines).map((line) => line.url);
    for (const url of this.ahead.keys()) if (!urls.includes(url)) this.ahead.delete(url);
    this.draw(this.inHand() ?? data.svg, isNewScene);

    this.listening?.abort();
    const { signal } = (this.listening = new AbortController());
    document.addEventListener("rsp-near", ({ detail }) => this.load(detail), { signal });
    document.addEventListener("rsp-hand", (event) => this.follow(event), { signal });
    document.addEventListener("rsp-let-go", () => this.draw(data.svg), { signal });
    this.fitter.observe(this.figure);
  }

  stop() {
    this.listening.abort();
    this.fitter.disconnect();
    this.walkers.stop();
  }

  async load(slider) {
    const url = this.data.lines[slider]?.url;
    if (!url || this.ahead.has(url)) return;
    this.ahead.set(url, null);
    const response = await fetch(url).catch(() => null);
    // Without them, the slider asks the server for each picture instead.
    const pictures = response?.ok ? await response.json() : [];
    if (pictures) {
      this.ahead.set(url, new Map(pictures));
      return this.draw(this.inHand() ?? this.source);
    }
    // The server is busy with others, and asking it for each picture would make that worse.
    setTimeout(() => {
      this.ahead.delete(url);
      if (document.rspHand?.key === slider) this.load(slider);
    }, RETRY);
  }

  inHand() {
    const { key, value } = document.rspHand ?? {};
    const line = this.data.lines[key];
    return line?.value === value && line ? this.data.svg : this.ahead.get(line?.url)?.get(value);
  }

  follow(event) {
    const { key } = document.rspHand;
    this.load(key);
    const source = this.inHand();
    if (source || this.ahead.get(this.data.lines[key]?.url) === null) event.preventDefault();
    if (source) this.draw(source);
  }

  draw(source, isNewScene) {
    if (source !== this.source) {
      this.source = source;
      const holder = document.createElement("template");
      holder.innerHTML = source; // written by an XML serialiser, so words in it are text
      const next = document.adoptNode(holder.content.firstChild); // or it could not be animated
      const focused = this.figure.querySelector(":focus-visible");
      if (this.picture) morph(this.picture, next);
      else this.figure.prepend((this.picture = next));
      // A shape that moves in the order, or leaves, would take the keyboard's place with it.
      const heir = focused?.isConnected ? focused : this.picture.querySelector("[tabindex]");
      if (focused) heir?.focus({ preventScroll: true });
      this.figure.style.minHeight = `${next.getAttribute("height")}px`;
      const { headline = "", detail = "", aside = "" } = next.dataset;
      this.caption.firstChild.textContent = headline && `${headline}.`;
      this.caption.lastChild.textContent = ` ${detail}`;
      this.caption.hidden = !detail;
      this.aside.textContent = aside;
      this.aside.hidden = !aside;
      this.fit();
    }
    this.walkers.show(this.picture, isNewScene);
  }

  fit() {
    const zoom = Math.min(1, this.figure.clientWidth / this.picture.dataset.leastWidth) || 1;
    for (const layer of this.figure.children) layer.style.zoom = zoom;
  }
}
