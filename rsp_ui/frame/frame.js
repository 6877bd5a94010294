export default function ({ data, parentElement, setTriggerValue }) {
  const figure = parentElement.querySelector("figure");
  figure.innerHTML = data.svg; // written by an XML serialiser, so words in it are text
  figure.ariaLabel = data.reading;

  const open = (event) => {
    const word = event.target.closest("[data-word]")?.dataset.word;
    if (word) setTriggerValue("word", word);
  };
  figure.onclick = open;
  figure.onkeydown = (event) => event.key === "Enter" && open(event);
  parentElement.querySelector("button").onclick = () => save(figure.firstChild, data.name);
}

// A file has neither the page's theme nor CSS padding, so both are written into it.
function save(picture, name) {
  const style = getComputedStyle(picture);
  const [left, right] = [style.paddingLeft, style.paddingRight].map(parseFloat);
  const { width, height } = picture.getBoundingClientRect();
  const paper = { width, height, fill: style.getPropertyValue("--st-background-color") };
  const file = element("svg", { width, height, color: style.color, "font-family": "sans-serif" });
  const plot = picture.cloneNode(true);
  plot.removeAttribute("style");
  file.append(
    element("rect", paper),
    withAttributes(plot, { x: left, width: width - left - right, overflow: "visible" }),
  );

  const text = new XMLSerializer().serializeToString(file);
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  withAttributes(document.createElement("a"), { href, download: `${name}.svg` }).click();
}

function element(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}
