// Plays the frames: each element says in data-from and data-until which frames show it.
(() => {
  /**
   * @typedef {object} Item
   * @property {SVGGraphicsElement} element
   * @property {number} from
   * @property {number} until
   * @property {[frame: number, x: number, y: number][]} offsets Where it is carried, and when.
   * @property {[x: number, y: number]} at
   */

  /**
   * @template {HTMLElement} T
   * @param {string} id
   * @param {new () => T} kind
   */
  function byId(id, kind) {
    const element = document.getElementById(id);
    if (element instanceof kind) return element;
    throw new Error(`the page has no ${id}`);
  }
  const stage = byId("stage", HTMLElement);
  const caption = byId("caption", HTMLElement);
  const slider = byId("slider", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const counter = byId("counter", HTMLElement);
  const playButton = byId("play", HTMLElement);
  const jumpButton = document.getElementById("jump");
  const scenes = [...stage.children].filter((scene) => scene instanceof SVGSVGElement);
  const frames = [...byId("frames", HTMLElement).children];
  const last = frames.length - 1;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Item[]} */
  const items = [...stage.querySelectorAll("[data-from]")]
    .filter((element) => element instanceof SVGGraphicsElement)
    .map((element) => ({
      element,
      from: Number(element.dataset.from),
      until: Number(element.dataset.until ?? Infinity),
      offsets: JSON.parse(element.dataset.offsets ?? "[]"),
      at: [0, 0],
    }));
  let current = 0;
  /** @type {number | undefined} Set while it plays. */
  let timer;

  // Long films run faster, so that none takes much over a minute at the normal speed.
  const interval = () => Math.min(800, Math.max(120, 40000 / frames.length)) / Number(speed.value);
  /** @param {number[]} point */
  const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

  /**
   * @param {Item} item
   * @param {boolean} smoothly
   */
  function carry(item, smoothly) {
    const [, x, y] = item.offsets.findLast(([frame]) => frame <= current) ?? [0, 0, 0];
    const [oldX, oldY] = item.at;
    if (x === oldX && y === oldY) return;
    const { element } = item;
    item.at = [x, y];
    element.style.transform = translate(item.at);
    for (const animation of element.getAnimations()) animation.cancel();
    if (!smoothly || calm.matches) return;
    const top = -element.getBBox().y;
    const path = [
      [oldX, oldY],
      [oldX, top],
      [x, top],
      [x, y],
    ];
    element.animate(
      path.map((point) => ({ transform: translate(point), easing: "ease-in-out" })),
      timer === undefined ? 450 : Math.min(600, 0.9 * interval()),
    );
  }

  // On a stage that scrolls, keeps in view the last shape that this frame adds.
  function reveal() {
    if (stage.scrollWidth <= stage.clientWidth && stage.scrollHeight <= stage.clientHeight) return;
    const added = items.findLast((item) => item.from === current)?.element.getBoundingClientRect();
    if (!added?.width) return;
    const view = stage.getBoundingClientRect();
    /** @type {(low: "left" | "top", high: "right" | "bottom") => number} */
    const way = (low, high) =>
      added[low] < view[low] || added[high] > view[high]
        ? (added[low] + added[high] - view[low] - view[high]) / 2
        : 0;
    stage.scrollBy(way("left", "right"), way("top", "bottom"));
  }

  /** @param {number} frame */
  function show(frame) {
    const previous = current;
    current = Math.max(0, Math.min(last, frame));
    for (const item of items) {
      item.element.classList.toggle("off", current < item.from || current >= item.until);
      if (item.offsets.length > 0) carry(item, Math.abs(current - previous) === 1);
    }
    reveal();
    caption.textContent = frames[current].textContent;
    caption.className = frames[current].className;
    slider.value = String(current);
    slider.setAttribute("aria-valuetext", caption.textContent);
    counter.textContent = `${current + 1} / ${frames.length}`;
  }

  // An address that ends in #12 means the twelfth frame. A bare one opens at the mistake, if any.
  function frameInAddress() {
    const number = parseInt(location.hash.slice(1), 10);
    return number ? Math.max(0, Math.min(last, number - 1)) : jumpButton ? last : 0;
  }

  // Browsers refuse more than about 100 changes of address in 30 seconds, so these are rationed.
  const MOST_CHANGES = 30;
  let changesLeft = MOST_CHANGES;
  function updateAddress() {
    if (changesLeft === 0 || frameInAddress() === current) return;
    changesLeft -= 1;
    history.replaceState(null, "", `#${current + 1}`);
  }
  setInterval(() => {
    changesLeft = Math.min(MOST_CHANGES, changesLeft + 1);
    updateAddress();
  }, 500);

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(advance, interval()) : undefined;
    playButton.classList.toggle("playing", playing);
    playButton.setAttribute("aria-label", playing ? "Pause" : "Play");
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (!playing) updateAddress();
  }

  function advance() {
    show(current + 1);
    setPlaying(current < last);
  }

  function toggle() {
    if (timer !== undefined) return setPlaying(false);
    if (current < last) return advance();
    show(0);
    setPlaying(last > 0);
  }

  /** @param {number} frame */
  function go(frame) {
    clearTimeout(timer);
    timer = undefined;
    show(frame);
    setPlaying(false);
  }

  const moves = {
    first: () => go(0),
    back: () => go(current - 1),
    play: toggle,
    forward: () => go(current + 1),
    last: () => go(last),
  };
  const keys = new Map([
    ["Home", moves.first],
    ["ArrowLeft", moves.back],
    [" ", moves.play],
    ["ArrowRight", moves.forward],
    ["End", moves.last],
  ]);
  for (const [id, move] of Object.entries(moves))
    byId(id, HTMLElement).addEventListener("click", move);
  slider.addEventListener("input", () => go(Number(slider.value)));

  // A control that was reached with Tab keeps its own keys. One that was clicked does not.
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const move = keys.get(event.key);
    const controls = event.key === " " ? "button, select" : "pre, select";
    const control = event.target instanceof Element ? event.target.closest(controls) : null;
    if (!move || (control && isTabbing) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (control instanceof HTMLElement) control.blur();
    move();
  });

  // The stage keeps one height, that of its tallest scene, so that the controls stay put.
  const boxes = scenes.map((scene) => scene.viewBox.baseVal);
  const tallness = Math.max(...boxes.map((box) => box.height / box.width));
  stage.style.setProperty("--tallness", String(tallness));
  stage.style.setProperty("--above", `${stage.offsetTop}px`);

  // Each scene gets the least size at which its smallest label can be read. Text is set at 100.
  const SMALLEST_LABEL = 9;
  const LARGEST_SCENE = 1200;
  /** @type {(element: SVGGraphicsElement) => number} */
  const scaleOf = ({ transform, parentNode }) =>
    parentNode instanceof SVGGraphicsElement
      ? (transform.baseVal.consolidate()?.matrix.a ?? 1) * scaleOf(parentNode)
      : 1;
  const heights = scenes.map((scene) => {
    const { width, height } = scene.viewBox.baseVal;
    const texts = [...scene.querySelectorAll("text")];
    const smallest = texts.reduce((least, text) => Math.min(least, 100 * scaleOf(text)), Infinity);
    const zoom = Math.min(SMALLEST_LABEL / smallest, LARGEST_SCENE / Math.max(width, height));
    scene.style.setProperty("--least-width", `${zoom * width}px`);
    scene.style.setProperty("--least-height", `${zoom * height}px`);
    return zoom * height;
  });
  stage.style.setProperty("--least-height", `${Math.max(...heights)}px`);

  const follow = () => go(frameInAddress());
  addEventListener("hashchange", follow);
  jumpButton?.addEventListener("click", moves.last);
  follow();
})();
