// Streamlit changes a page and its query in two entries, and its menu drops the query.
let lastGone;

export default function ({ data }) {
  document.cookie = data.cookie;
  if (data.going && data.going.id !== lastGone) {
    lastGone = data.going.id;
    const path = location.pathname.replace(/\/$/, "");
    const root = data.page ? path.slice(0, path.lastIndexOf("/")) : path;
    go(`${root}/${data.going.to}`);
  }
  document.addEventListener("click", carryQuery, true);
}

function carryQuery(event) {
  const link = event.target.closest?.("a[data-testid$=NavLink], a[data-testid$=DropdownLink]");
  if (!link || link.pathname === location.pathname) return;
  // Before the browser follows the link into another tab, or Streamlit into another page.
  link.search = location.search;
  const { href } = link;
  if (!(event.ctrlKey || event.metaKey || event.shiftKey)) setTimeout(() => go(href));
}

function go(url) {
  history.pushState({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}
