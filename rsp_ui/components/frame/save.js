// A file has neither the page's theme nor its CSS, and may be shown in a wider font.
export function save(picture, name) {
  const { color, fontFamily } = getComputedStyle(picture);
  const paper = getComputedStyle(picture).getPropertyValue("--st-background-color");
  const [left, right] = [picture.style.paddingLeft, picture.style.paddingRight].map(parseFloat);
  const plotWidth = picture.dataset.leastWidth - left - right + (picture.style.maxWidth ? 0 : 200);
  const spare = 24;
  const width = left + plotWidth + right + 2 * spare;
  const size = { width, height: picture.getAttribute("height") };

  const plot = picture.cloneNode(true);
  plot.removeAttribute("style");
  const file = element("svg", { ...size, color, "font-family": fontFamily });
  file.append(
    element("rect", { ...size, fill: paper }),
    withAttributes(plot, { x: left + spare, width: plotWidth, overflow: "visible" }),
  );
  const text = new XMLSerializer().serializeToString(file);
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  withAttributes(document.createElement("a"), { href, download: `${name}.svg` }).click();
}

export function element(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}
