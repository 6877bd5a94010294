// Plays the random walks that Python drew, and tallies where they end.
import { isCalm } from "./morph.js";
import { element } from "./save.js";

const HOP = 0.7; // seconds
const LONGEST = 4; // seconds that a trail may take, however many hops it has
const SPAN = 1000; // the width of the paths' own units
const leaves = (walker) => Math.sqrt(walker / 2); // slowly at first, so that the eye can follow

export class Walkers {
  constructor(layer, counter) {
    Object.assign(this, { layer, counter });
  }

  // New trails take over where the old ones stood, so the tally follows a slider at once.
  show(picture, isNewScene) {
    const walks = picture.dataset.walks;
    if (walks === this.source && !isNewScene) return;
    Object.assign(this, { picture, source: walks, walks: walks && JSON.parse(walks) });
    this.counter.parentElement.hidden = !walks;
    this.play(isNewScene || this.isOver);
  }

  play(isAfresh) {
    this.stop();
    if (!this.walks) return this.layer.replaceChildren();
    if (isAfresh || !this.start) this.start = performance.now();
    const tick = () => {
      this.draw(isCalm() ? Infinity : (performance.now() - this.start) / 1000);
      if (!this.isOver) this.playing = requestAnimationFrame(tick);
    };
    tick();
  }

  stop() {
    cancelAnimationFrame(this.playing);
  }

  draw(time) {
    const { trails, verbs, left, right } = this.walks;
    const tally = verbs.map(() => 0);
    const shapes = [];
    this.isOver = true;
    trails.forEach(([trail, noun], walker) => {
      const hops = trail.length - 1;
      const walking = Math.min(hops * HOP, LONGEST);
      const since = time - leaves(walker);
      if (since >= walking) tally[trail.at(-1)]++;
      if (since >= walking + (noun === null ? 0 : 2 * HOP)) return;
      this.isOver = false;
      if (since < 0 || (walker > 60 && walker % 4)) return; // a crowd would hide the graph
      if (since < walking) shapes.push(this.hopping(trail, (hops * since) / walking));
      else shapes.push(this.carrying(trail, noun, (since - walking) / (2 * HOP)));
    });
    const ended = tally.reduce((sum, more) => sum + more);
    const marks = verbs.map((y, verb) => {
      const width = `${(100 * (right - left) * tally[verb]) / (ended || 1)}%`;
      return element("rect", { class: "tally", x: `${100 * left}%`, y: y + 12, width, height: 4 });
    });
    this.layer.replaceChildren(...marks, ...shapes);
    this.counter.textContent = `▬ The tally of walkers that have ended: ${ended}`;
  }

  hopping(trail, hops) {
    const [from, to] = [trail[Math.floor(hops)], trail[Math.floor(hops) + 1]];
    const ends = [from, to].sort().join(" ");
    const path = this.picture.querySelector(`[data-key="edge ${ends}"]`);
    const along = from <= to ? hops % 1 : 1 - (hops % 1);
    const { x, y } = path.getPointAtLength(along * path.getTotalLength());
    return element("circle", { cx: `${(100 * x) / SPAN}%`, cy: y, r: 5 });
  }

  // From the noun's place to the verb where the walk ended, and from there home.
  carrying(trail, noun, share) {
    const { verbs, nouns, words, right, nounsAt } = this.walks;
    const [lender, home] = [verbs[trail.at(-1)], verbs[trail[0]]];
    const [first, second] = [Math.min(2 * share, 1), Math.max(2 * share - 1, 0)];
    const x = `${100 * (nounsAt + first * (right - nounsAt))}%`;
    const y = nouns[noun] + first * (lender - nouns[noun]) + second * (home - lender);
    const word = element("text", { x, y: y + 4, dx: 3 });
    word.textContent = words[noun];
    return word;
  }
}
