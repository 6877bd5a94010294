// Pointing at a word lights the flows that touch it, and the words at their other ends.
export function light(picture, key) {
  const flows = [...picture.querySelectorAll("[data-from]")];
  const touching = flows.filter(({ dataset }) => key && [dataset.from, dataset.to].includes(key));
  const words = new Set(touching.flatMap(({ dataset }) => [dataset.from, dataset.to]));
  const upstream = flows.filter(({ dataset }) => dataset.from === "start" && words.has(dataset.to));
  const lit = new Set([key, ...words, ...[...touching, ...upstream].map((flow) => flow.dataset.key)]);
  const isOn = key && flows.length;
  for (const shape of picture.querySelectorAll("[data-key]")) {
    if (isOn) shape.dataset.light = lit.has(shape.dataset.key) ? "on" : "off";
    else delete shape.dataset.light;
  }
}
