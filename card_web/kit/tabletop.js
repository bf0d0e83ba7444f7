// A table with no rules: piles to shuffle, draw from, drag, turn, flip and count, by mouse, touch or keyboard.
// Lengths are in millimetres.

import { h } from "./dom.js";

/**
 * @typedef {{name: string, words: string, front: string, back: string, width: number, height: number, shape: string,
 *   count: number}} Design
 * @typedef {{name: string, kind: string, x: number, y: number, pieces: Design[]}} Pile
 * @typedef {{width: number, height: number, piles: Pile[]}} Setting
 * @typedef {{design: Design, isUp: boolean}} Piece
 * @typedef {{name: string, kind: string, x: number, y: number, turn: number, marks: number, pieces: Piece[],
 *   element: HTMLElement}} Stack the last of its pieces is on top
 */

const LEAST_SCALE = 1.1; // pixels to a millimetre at the start, so that a finger can hit a token
const SLOP = 6; // pixels that a tap may move
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

/** @param {Stack} stack */
const topOf = (stack) => stack.pieces[stack.pieces.length - 1];

/** @param {Piece} piece */
const pictureOf = ({ design, isUp }) =>
  h("img", {
    src: isUp ? design.front : design.back,
    alt: isUp ? design.words || "A piece" : "Face down",
    class: design.shape,
    draggable: "false",
  });

/** @param {Piece[]} pieces */
function shuffle(pieces) {
  for (let last = pieces.length - 1; last > 0; last -= 1) {
    const other = Math.floor(Math.random() * (last + 1));
    [pieces[last], pieces[other]] = [pieces[other], pieces[last]];
  }
}

/** @param {Setting} setting */
export function tabletop(setting) {
  const cards = setting.piles.filter(({ kind }) => kind === "card").flatMap(({ pieces }) => pieces);
  const handHeight = Math.max(0, ...cards.map(({ height }) => height + 8));
  const [width, height] = [setting.width, setting.height + handHeight];
  /** @type {Stack[]} */
  let stacks = [];
  /** @type {Stack | undefined} */
  let chosen;
  let [zoom, scale, layer, score] = [0, 1, 0, 0];

  const hand = h("div.hand", {}, "Hand");
  const [cloth, said, tally] = [h("div.cloth"), h("span", { role: "status" }), h("b")];
  const view = h("div.view", {}, cloth);
  const closer = h("dialog", { "aria-label": "A closer look", onclick: () => closer.close() });
  hand.style.height = `calc(var(--mm) * ${handHeight})`;
  hand.hidden = !handHeight;

  function fit() {
    const whole = Math.min(view.offsetWidth / width, view.offsetHeight / height);
    if (!whole) return;
    const isFirst = !zoom;
    zoom ||= Math.max(1, LEAST_SCALE / whole);
    scale = zoom * whole;
    if (isFirst && zoom > 1) requestAnimationFrame(() => zoomBy(1));
    cloth.style.setProperty("--mm", `${scale}px`);
    Object.assign(cloth.style, { width: `${Math.floor(width * scale)}px`, height: `${Math.floor(height * scale)}px` });
  }

  /** @param {Stack} stack */
  function place(stack) {
    const { design } = topOf(stack);
    stack.x = Math.max(0, Math.min(width - design.width, stack.x));
    stack.y = Math.max(0, Math.min(height - design.height, stack.y));
    const lengths = { left: stack.x, top: stack.y, width: design.width, height: design.height };
    for (const [side, length] of Object.entries(lengths))
      stack.element.style.setProperty(side, `calc(var(--mm) * ${length})`);
  }

  /** @param {Stack} stack */
  function draw(stack) {
    const [picture, count] = [pictureOf(topOf(stack)), stack.pieces.length];
    picture.style.rotate = `${stack.turn}deg`;
    stack.element.classList.toggle("deep", count > 1);
    stack.element.replaceChildren(
      picture,
      count > 1 ? h("span.tab", { title: stack.name }, h("b", {}, count), ` ${stack.name}`) : "",
      stack.marks ? h("span.marks", {}, stack.marks) : "",
    );
    place(stack);
  }

  /** @param {Stack | undefined} stack */
  function choose(stack) {
    chosen = stack;
    for (const each of stacks) each.element.classList.toggle("chosen", each === stack);
    for (const each of forAStack) each.disabled = !stack;
    tally.textContent = String(stack ? stack.marks : score);
  }

  /** @param {Stack} stack a mat stays under all else, and a token over the cards */
  const raise = (stack) =>
    (stack.element.style.zIndex = String(stack.kind === "mat" ? 1 : (layer += 1) + (stack.kind === "card" ? 1 : 1e6)));

  /** @param {Omit<Stack, "element">} lying */
  function add(lying) {
    const stack = { ...lying, element: h("div.stack", { tabindex: 0, role: "button", "data-kind": lying.kind }) };
    stack.element.addEventListener("pointerdown", (event) => grab(stack, event));
    stack.element.addEventListener("focus", () => choose(stack));
    stack.element.addEventListener("dblclick", () => act(flip));
    stacks.push(stack);
    cloth.append(stack.element);
    raise(stack);
    draw(stack);
    return stack;
  }

  /** @param {Stack} stack its top piece, as a stack by itself */
  function lift(stack) {
    if (stack.pieces.length === 1) return stack;
    const lifted = add({ ...stack, marks: 0, pieces: stack.pieces.splice(-1) });
    draw(stack);
    return lifted;
  }

  /** @param {Stack} stack it joins any like it that it is put squarely on */
  function drop(stack) {
    const { design } = topOf(stack);
    const isUnder = (/** @type {Stack} */ other) =>
      other !== stack &&
      other.kind === stack.kind &&
      other.kind !== "mat" &&
      Math.abs(topOf(other).design.width * topOf(other).design.height - design.width * design.height) < 1 &&
      Math.hypot(other.x - stack.x, other.y - stack.y) < design.width / 4;
    const under = stacks.find(isUnder);
    if (!under) return;
    under.pieces.push(...stack.pieces);
    under.marks += stack.marks;
    stacks = stacks.filter((each) => each !== stack);
    stack.element.remove();
    draw(under);
    under.element.focus({ preventScroll: true });
  }

  /**
   * A drag takes the top piece, or by its tab the whole stack.
   * @param {Stack} stack
   * @param {PointerEvent} down
   */
  function grab(stack, down) {
    if (down.button || stack.kind === "mat") return;
    const [isWhole, { x, y }] = [down.target instanceof Element && down.target.closest(".tab"), stack];
    const ended = new AbortController();
    /** @type {Stack | undefined} */
    let held;
    /** @param {PointerEvent} event */
    function move(event) {
      const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (event.pointerId !== down.pointerId || (!held && Math.hypot(across, along) < SLOP)) return;
      if (!held) raise((held = isWhole ? stack : lift(stack)));
      place(Object.assign(held, { x: x + across / scale, y: y + along / scale }));
    }
    /** @param {PointerEvent} event */
    function end(event) {
      if (event.pointerId !== down.pointerId) return;
      ended.abort();
      (held ?? stack).element.focus({ preventScroll: true });
      if (held) drop(held);
    }
    stack.element.setPointerCapture(down.pointerId);
    addEventListener("pointermove", move, { signal: ended.signal });
    addEventListener("pointerup", end, { signal: ended.signal });
    addEventListener("pointercancel", end, { signal: ended.signal });
  }

  /** @param {Stack} stack */
  function toHand(stack) {
    const drawn = lift(stack);
    const { design } = topOf(drawn);
    const held = stacks.filter((each) => each !== drawn && each.y >= setting.height - 10);
    const row = [...held.sort((one, other) => one.x - other.x), drawn];
    const step = Math.min(design.width + 3, (width - design.width - 8) / Math.max(1, row.length - 1));
    topOf(drawn).isUp = true;
    drawn.turn = 0;
    row.forEach((each, at) => {
      raise(each);
      draw(Object.assign(each, { x: 4 + at * step, y: setting.height + 4 }));
    });
    said.textContent = `Drew ${design.name || "a card"}.`;
  }
  /** @param {Stack} stack */
  function flip(stack) {
    for (const piece of stack.pieces.reverse()) piece.isUp = !piece.isUp;
  }
  /** @param {Stack} stack */
  function mix(stack) {
    shuffle(stack.pieces);
    if (stack.kind === "card") for (const piece of stack.pieces) piece.isUp = false;
    said.textContent = `Shuffled ${stack.pieces.length}.`;
  }
  /** @param {Stack} stack */
  function look(stack) {
    closer.replaceChildren(pictureOf(topOf(stack)));
    closer.showModal();
  }
  /** @param {(stack: Stack) => unknown} deed */
  function act(deed) {
    if (!chosen) return;
    deed(chosen);
    draw(chosen);
  }
  /** @param {number} by on the chosen piece, or else on the table's own counter */
  function count(by) {
    if (chosen) act((stack) => (stack.marks += by));
    else score += by;
    choose(chosen);
  }
  /** @param {number} by */
  function zoomBy(by) {
    zoom = Math.max(1, Math.min(5, zoom * by));
    fit();
    chosen?.element.scrollIntoView({ block: "center", inline: "center" });
  }

  function begin() {
    [stacks, score] = [[], 0];
    cloth.replaceChildren(hand);
    for (const pile of setting.piles) {
      const isUp = pile.kind !== "card";
      const pieces = pile.pieces.flatMap((design) => Array.from({ length: design.count }, () => ({ design, isUp })));
      shuffle(pieces);
      add({ ...pile, pieces, turn: 0, marks: 0 });
    }
    said.textContent = "Drag a piece, or a whole pile by its name.";
    choose(stacks.find(({ kind }) => kind === "card"));
  }

  /** @type {Record<string, (stack: Stack) => unknown>} each one's first letter is its key */
  const deeds = { Draw: toHand, Flip: flip, Turn: (stack) => (stack.turn += 90), Shuffle: mix, Look: look };
  /** @type {(words: string, onclick: () => unknown, label?: string) => HTMLButtonElement} */
  const control = (words, onclick, label) =>
    h("button", { type: "button", onclick, "aria-label": label, title: label, "data-repeats": true }, words);
  const forAStack = Object.entries(deeds).map(([words, deed]) => control(words, () => act(deed)));
  const tools = h(
    "div.deeds",
    {},
    h("span", {}, forAStack),
    h(
      "span",
      {},
      control("−", () => count(-1), "Count down"),
      tally,
      control("+", () => count(1), "Count up"),
    ),
    h(
      "span",
      {},
      control("Zoom out", () => zoomBy(1 / 1.5)),
      control("Zoom in", () => zoomBy(1.5)),
    ),
    control("Start again", () => confirm("Gather everything, and start again?") && begin()),
    said,
  );
  const root = h("div.tabletop", {}, tools, view, closer);
  cloth.addEventListener("pointerdown", ({ target }) => (target === cloth || target === hand) && choose(undefined));
  cloth.addEventListener("keydown", (event) => {
    const [step, deed] = [STEPS[event.key], Object.keys(deeds).find((words) => words[0] === event.key.toUpperCase())];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || deed || event.key === "Enter")) return;
    event.preventDefault();
    if (step) act((stack) => Object.assign(stack, { x: stack.x + step[0], y: stack.y + step[1] }));
    else if (deed) act(deeds[deed]);
    else if (chosen) drop(chosen);
  });
  new ResizeObserver(fit).observe(view, { box: "border-box" });
  begin();
  return root;
}
