// While a slider is in hand, `document.rspHand` holds its key and value. A picture that has that
// stop at hand cancels the event "rsp-hand"; otherwise the server draws it, one stop at a time.
// Milliseconds for the server to confirm a released value: at all, and once it has drawn another.
const [PATIENCE, SECOND_CHANCE] = [60000, 4000];
const CURVE_POLL = 1500;

export default function ({ data, parentElement, setTriggerValue }) {
  const slider = (parentElement.slider ??= new Slider(parentElement));
  slider.receive(data, (...move) => setTriggerValue("move", move));
  return () => slider.stop();
}

class Slider {
  constructor(root) {
    this.root = root;
    this.input = root.querySelector("input");
    const near = () => document.dispatchEvent(new CustomEvent("rsp-near", { detail: this.key }));
    root.host.onpointerenter = this.input.onfocus = near;
    this.input.onpointerdown = this.input.onkeydown = () => (this.isHeld = true);
    this.input.oninput = () => this.move();
    // A held key changes the value many times, and a screen reader without any key or pointer.
    this.input.onchange = () => this.isHeld || this.release();
    for (const end of ["pointerup", "keyup", "touchend", "blur"]) {
      this.input.addEventListener(end, () => this.release());
    }
  }

  get key() {
    return this.data.slider;
  }

  receive(data, send) {
    const isNewCurve = data.curve !== this.data?.curve;
    Object.assign(this, { data, send });
    this.root.querySelector("b").textContent = data.symbol;
    this.root.querySelector(".name").textContent = data.name;
    this.root.querySelector("p").textContent = data.help;
    this.root.host.classList.toggle("disabled", data.isDisabled);
    this.root.querySelector(".curve").hidden = data.curve === null;
    this.input.ariaLabel = `${data.symbol} ${data.name}`.trim();
    this.input.disabled = data.isDisabled;
    if (!this.hand) this.rest();
    if (isNewCurve) this.showCurve("");

    this.stop();
    const { signal } = (this.listening = new AbortController());
    document.addEventListener("rsp-drawn", () => this.drawn(), { signal });
    document.addEventListener("rsp-connected", () => this.sendRelease(), { signal });
    addEventListener("popstate", () => this.letGo(), { signal });
    if (data.curve && !this.curve) this.loadCurve(signal);
  }

  stop() {
    this.listening?.abort();
  }

  rest() {
    this.stops = this.data.stops;
    this.input.max = this.stops.length - 1;
    this.input.value = this.stops.indexOf(this.data.value);
    this.showValue(this.data.value);
  }

  showValue(value) {
    this.root.querySelector("output").textContent = this.input.ariaValueText = String(value);
  }

  move() {
    clearTimeout(this.waiting);
    const value = this.stops[this.input.value];
    document.rspHand = this.hand = { key: this.key, value };
    document.body.classList.add("rsp-dragging");
    this.showValue(value);
    this.isUnsent = true;
    this.isWanted = document.dispatchEvent(new Event("rsp-hand", { cancelable: true }));
    this.ask();
  }

  ask() {
    if (!this.isWanted || this.isAsking || !this.data.isLive) return;
    [this.isWanted, this.isAsking] = [false, true];
    this.send(this.hand.value, false, null);
  }

  release() {
    this.isHeld = false;
    if (!this.isUnsent) return;
    this.isUnsent = this.isWanted = false;
    this.hand.id = String(Math.random());
    this.sendRelease();
  }

  sendRelease() {
    if (!this.hand?.id) return;
    this.send(this.hand.value, true, this.hand.id);
    this.letGoAfter(PATIENCE);
  }

  letGoAfter(delay) {
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => this.letGo(), delay);
  }

  drawn() {
    this.isAsking = false;
    if (this.isUnsent) this.ask();
    // An equal value would not do: it may be the answer to an earlier release.
    else if (this.hand?.id === this.data.heard) this.letGo();
    else if (this.hand) this.letGoAfter(SECOND_CHANCE);
  }

  letGo() {
    clearTimeout(this.waiting);
    if (this.hand && document.rspHand === this.hand) {
      document.rspHand = null;
      document.body.classList.remove("rsp-dragging");
      document.dispatchEvent(new Event("rsp-let-go"));
    }
    this.hand = this.isAsking = null;
    this.rest();
  }

  async loadCurve(signal) {
    while (!signal.aborted) {
      const response = await fetch(this.data.curve, { signal }).catch(() => null);
      if (!response?.ok) return;
      const picture = await response.json().catch(() => "");
      if (picture !== null) return this.showCurve(picture);
      await new Promise((resume) => setTimeout(resume, CURVE_POLL));
    }
  }

  showCurve(picture) {
    const place = this.root.querySelector(".curve");
    place.innerHTML = this.curve = picture; // written by an XML serialiser
    const figures = place.firstChild?.dataset.detail;
    place.ariaLabel = this.root.host.title = figures ? `Accuracy: ${figures}` : "";
  }
}
