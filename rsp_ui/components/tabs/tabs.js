// Milliseconds for the server to hear a choice, once it has drawn a page without it.
const SECOND_CHANCE = 4000;

export default function ({ data, parentElement, setTriggerValue }) {
  const tabs = (parentElement.tabs ??= new Tabs(parentElement.querySelector("[role=tablist]")));
  tabs.receive(data, ({ title, id }) => setTriggerValue("choice", [title, id]));
  const listening = new AbortController();
  const { signal } = listening;
  const sendAgain = () => tabs.choice && tabs.send(tabs.choice);
  document.addEventListener("rsp-connected", sendAgain, { signal });
  document.addEventListener("rsp-drawn", () => tabs.drawn(), { signal });
  addEventListener("popstate", () => tabs.forget(), { signal });
  return () => listening.abort();
}

// Shows the visitor's last choice until the server has heard it, and then the server's.
class Tabs {
  constructor(row) {
    this.row = row;
    row.onclick = ({ target }) => target !== row && this.choose(target);
    row.onkeydown = (event) => {
      const { firstChild: first, lastChild: last } = row;
      const next = {
        ArrowLeft: event.target.previousSibling ?? last,
        ArrowRight: event.target.nextSibling ?? first,
        Home: first,
        End: last,
      }[event.key];
      if (!next || event.altKey || event.metaKey) return; // with these, an arrow is Back or Forward
      event.preventDefault();
      this.choose(next);
    };
  }

  receive(data, send) {
    if (String(data.titles) !== String(this.data?.titles)) {
      const tab = (textContent) =>
        Object.assign(document.createElement("button"), { role: "tab", textContent });
      this.row.replaceChildren(...data.titles.map(tab));
    }
    const { titles = [], current } = this.data ?? {};
    const isMoved = !this.choice && titles.includes(data.current) && data.current !== current;
    Object.assign(this, { data, send });
    if (data.heard === this.choice?.id) this.choice = null;
    this.draw();
    // A button under the old tab is gone, and the keyboard's place would go with it.
    if (isMoved && !document.activeElement.closest("header, [data-testid=stSidebar]")) {
      this.row.querySelector("[aria-selected=true]").focus({ preventScroll: true });
    }
  }

  // A choice can get lost on its way.
  drawn() {
    const { choice } = this;
    setTimeout(() => this.choice === choice && this.forget(), SECOND_CHANCE);
  }

  forget() {
    this.choice = null;
    this.draw();
  }

  choose(tab) {
    tab.focus();
    this.send((this.choice = { title: tab.textContent, id: String(Math.random()) }));
    this.draw();
  }

  draw() {
    const open = this.choice?.title ?? this.data.current;
    this.row.getRootNode().host.classList.toggle("leaving", open !== this.data.current);
    for (const tab of this.row.children) {
      const isOpen = tab.textContent === open;
      tab.ariaSelected = isOpen;
      tab.tabIndex = isOpen ? 0 : -1;
    }
  }
}
