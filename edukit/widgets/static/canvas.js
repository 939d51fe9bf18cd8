// Forwards input to Python and paints the frames that come back. One batch of events is in flight
// at a time, and moves that pile up behind it are merged, so the picture never trails the hand.
const REST_MS = 180;
const HOLD_MS = 700;
const PATIENCE_MS = 2000;
const KEYS = /^(Arrow\w+|Enter| |Delete|Backspace|Escape|[1-9npNP])$/;

const TEMPLATE = `
  <canvas tabindex="0" role="application" aria-roledescription="plane"></canvas>
  <div class="edukit-stalled" role="alert" hidden>
    Python is busy or has stopped. If this lasts, run all the cells again.
  </div>
  <div class="edukit-footer">
    <span class="edukit-mouse-help"></span>
    <span class="edukit-key-help">Arrows move. Enter adds, picks up or puts down.
      Delete removes. N, P: next, previous point. 1–6: class.</span>
    <button type="button">Full screen</button>
  </div>
  <div class="edukit-spoken" aria-live="polite"></div>`;

// Downloads belong to the model, so that a playground that is shown twice saves one file.
export function initialize({ model }) {
  model.on("msg:custom", (message, buffers) => {
    if (message.type === "release") message.ids.forEach((id) => release(model.widget_manager, id));
    if (message.type === "copy") navigator.clipboard?.writeText(message.text).catch(() => {});
    if (message.type !== "download") return;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download: message.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10000);
  });
}

export function render({ model, el }) {
  el.classList.add("edukit-canvas");
  el.innerHTML = TEMPLATE;
  el.querySelector(".edukit-mouse-help").textContent = model.get("help");
  const [canvas, stalled, , spoken] = el.children;
  const listeners = new AbortController();
  const listen = (target, type, handler, options) =>
    target.addEventListener(type, handler, { ...options, signal: listeners.signal });
  const view = Math.random();
  let queue = [], waiting = false, pressed = false, sharp = false, arrived = 0, painted = 0;
  let restTimer, patienceTimer, root, width;

  function send(event) {
    if (event.type === "move" && queue.at(-1)?.type === "move") queue.pop();
    queue.push(event);
    report();
    flush();
  }

  function flush() {
    width = canvas.getBoundingClientRect().width || width; // it is 0 while a theme loads
    if (waiting || !queue.length || !width || listeners.signal.aborted) return;
    const dark = document.body.dataset.jpThemeLight === "false";
    const screen = { pixels: Math.round(width * devicePixelRatio), narrow: width < 480, dark };
    const events = queue.splice(0);
    waiting = true;
    clearTimeout(patienceTimer);
    patienceTimer = setTimeout(() => ([waiting, stalled.hidden] = [false, false]), PATIENCE_MS);
    model.send({ view, screen, events });
  }

  function askForSharpSoon() {
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      if (!sharp && !waiting) send({ type: "rest" });
    }, REST_MS);
  }

  async function paint(bytes, frame) {
    const turn = ++arrived;
    const picture = await decode(bytes, frame.type);
    if (turn > painted) {
      painted = turn;
      const [width, height] = [picture.displayWidth ?? picture.width, picture.displayHeight ?? picture.height];
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0);
      canvas.classList.toggle("edukit-poster", Boolean(frame.poster));
      if (frame.description) canvas.ariaLabel = frame.description;
      if (frame.sharp && document.activeElement === canvas) spoken.textContent = frame.readout;
    }
    picture.close();
    report();
  }

  function report() {
    const resting = sharp && !waiting && !queue.length && painted === arrived;
    if (resting) nameSliders();
    canvas.dataset.state = resting ? "resting" : "changing";
  }

  function receive(message, buffers) {
    if (message.type !== "answer") return;
    if (message.frame) {
      sharp = message.frame.sharp;
      paint(buffers[0], message.frame);
    }
    if (message.view === view) {
      clearTimeout(patienceTimer);
      [waiting, stalled.hidden] = [false, true];
      flush();
    }
    report();
    if (!message.failed) askForSharpSoon();
  }

  function forward(type, event) {
    const box = canvas.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    send({ type, at, touch: event.pointerType === "touch" });
  }

  function press(key, shift = false, control = false) {
    canvas.classList.add("edukit-keyed");
    send({ type: "key", key, shift, control });
  }

  // A hand shakes as it clicks, so a press becomes a drag only after a few pixels.
  let pressedAt = null;
  listen(canvas, "pointerdown", (event) => {
    event.preventDefault(); // or Shift-click would select cells
    canvas.focus({ preventScroll: true, focusVisible: false });
    canvas.classList.remove("edukit-keyed");
    if (!event.isPrimary) return;
    if (event.button === 2 || event.ctrlKey) return forward("remove", event);
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    [pressed, pressedAt] = [true, event];
    forward("down", event);
    // A finger has no right button, so it holds still instead.
    if (event.pointerType !== "touch") return;
    setTimeout(() => pressedAt === event && forward("remove", event), HOLD_MS);
  });
  listen(canvas, "pointermove", (event) => {
    const slack = event.pointerType === "touch" ? 8 : 3;
    const shake = pressedAt && Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y) < slack;
    if (!event.isPrimary || shake) return;
    pressedAt = null;
    forward("move", event);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(canvas, type, (event) => {
      if (!pressed || !event.isPrimary) return;
      [pressed, pressedAt] = [false, null];
      send({ type: "up" });
    });
  }
  listen(canvas, "pointerleave", () => send({ type: "leave" }));
  listen(canvas, "blur", () => send({ type: "blur" }));
  listen(canvas, "keyup", (event) => event.key === "Tab" && press("Tab"));
  listen(canvas, "contextmenu", (event) => (event.preventDefault(), event.stopPropagation()));
  listen(canvas, "keydown", (event) => {
    const { key, shiftKey: shift } = event;
    const control = event.ctrlKey || event.metaKey;
    if (forJupyter(event) || event.altKey || !(control ? /^[zy]$/i : KEYS).test(key)) return;
    event.preventDefault();
    event.stopPropagation();
    press(key, shift, control);
  });
  const button = el.querySelector("button");
  listen(button, "click", () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()));
  listen(document, "fullscreenchange", () => {
    button.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
  });

  // The controls are in the same box as the canvas, which is known once it is on the page.
  function adopt(box) {
    root = box;
    // Jupyter's shortcuts would undo the cell's source or delete the cell, so only two get through.
    listen(root, "keydown", (event) =>
      event.target.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter(event)),
    );
    // A control gets no answer of its own, so ask for one to learn whether Python is there.
    listen(root, "click", (event) => {
      if (event.target !== canvas) setTimeout(() => send({ type: "ping" }), 500);
    });
    listen(root, "keyup", nameSliders);
    listen(root, "keydown", slideToEnd, { capture: true });
  }

  // ipywidgets gives a slider's handle no name, and its position in place of its value.
  function nameSliders() {
    for (const slider of root?.querySelectorAll(".widget-slider") ?? []) {
      Object.assign(slider.querySelector("[role=slider]") ?? {}, {
        ariaLabel: slider.querySelector(".widget-label").textContent,
        ariaValueText: slider.querySelector(".widget-readout").textContent,
      });
    }
  }

  const resized = new ResizeObserver(() => {
    if (!root && el.closest(".edukit")) adopt(el.closest(".edukit"));
    send({ type: "rest" });
  });
  const themed = new MutationObserver(() => send({ type: "rest" }));
  model.on("msg:custom", receive);
  // Only a playground that is a cell's own output has a poster.
  const poster = model.get("poster");
  const first = { poster: true, description: model.get("poster_text"), type: "image/png" };
  Promise.resolve(poster.byteLength && paint(poster, first)).then(() => {
    resized.observe(canvas);
    themed.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    send({ type: "hello" });
  });

  return () => {
    model.off("msg:custom", receive);
    [restTimer, patienceTimer].forEach(clearTimeout);
    [resized, themed].forEach((observer) => observer.disconnect());
    listeners.abort();
    canvas.width = 0; // JupyterLab holds on to a removed view, and with it the pixels
    model.send({ view, gone: true });
  };
}

// JupyterLab keeps every comm that it has opened. A comm's handlers hold its widget's model, and
// through that the views and their elements, so they are replaced when the widget closes.
async function release(manager, id) {
  const model = await manager.get_model(id);
  const { comm } = model;
  model.once("destroy", () => {
    comm?.on_msg(ignore);
    comm?.on_close(ignore);
  });
}

function ignore() {} // out here, because a function made inside `release` would hold the model

// A Blob goes through the browser's main process and back, which ImageDecoder need not.
async function decode(data, type) {
  if (!window.ImageDecoder) return createImageBitmap(new Blob([data]));
  const decoder = new ImageDecoder({ data, type });
  const { image } = await decoder.decode();
  decoder.close();
  return image;
}

// Left to itself, a slider that has grown takes End to mean the end that it began with.
function slideToEnd(event) {
  const slider = event.key === "End" && event.target.closest(".noUi-target")?.noUiSlider;
  if (!slider) return;
  event.preventDefault();
  event.stopPropagation();
  slider.set(Number.MAX_SAFE_INTEGER);
}

// Running a cell and saving the notebook.
function forJupyter({ key, shiftKey, ctrlKey, metaKey }) {
  return (key === "Enter" && (shiftKey || ctrlKey || metaKey)) || (key === "s" && (ctrlKey || metaKey));
}
