// Milliseconds for the server to hear a choice, once it has drawn a page without it.
const SECOND_CHANCE = 4000;

export default function ({ data, parentElement, setTriggerValue }) {
  const tabs = (parentElement.tabs ??= new Tabs(parentElement.querySelector("[role=tablist]")));
  tabs.receive(data, ({ title, id }) => setTriggerValue("choice", [title, id]));
  const drawn = () => tabs.drawn();
  document.addEventListener("rsp-drawn", drawn);
  return () => document.removeEventListener("rsp-drawn", drawn);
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
    Object.assign(this, { data, send });
    if (data.heard === this.choice?.id) this.choice = null;
    this.draw();
  }

  choose(tab) {
    tab.focus();
    this.send((this.choice = { title: tab.textContent, id: String(Math.random()) }));
    this.draw();
  }

  // A choice that was made while the connection was down never arrives.
  drawn() {
    const { choice } = this;
    setTimeout(() => {
      if (this.choice === choice) this.choice = null;
      this.draw();
    }, SECOND_CHANCE);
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
