"use strict";

// Shows the replay's frames, and returns a function that says whether the
// reader is in the middle of the game.
function setUpReplay() {
  const section = document.getElementById("replay");
  const data = section.querySelector("script");
  if (!data) return () => section.querySelector("pre")?.scrollTop > 0;
  const frames = JSON.parse(data.textContent);
  const [board, caption, button, slider] = [".board", ".caption", "button", "input"].map((s) => section.querySelector(s));
  const last = frames.length - 1;
  let timer = 0;

  function draw() {
    const frame = frames[slider.valueAsNumber];
    board.replaceChildren(...frame.t.map((tile) => {
      const cell = document.createElement("div");
      cell.textContent = tile || "";
      cell.style.setProperty("--shade", tile ? Math.min(100, 8 + 8 * Math.log2(tile)) : 0);
      return cell;
    }));
    caption.textContent = `Position ${frame.n} of ${frames[last].n}: ${frame.c}`;
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  }
  function play() {
    if (slider.valueAsNumber === last) slider.value = 0;
    button.textContent = "Pause";
    timer = setInterval(() => {
      slider.stepUp();
      draw();
      if (slider.valueAsNumber === last) pause();
    }, 80);
  }
  button.onclick = () => (timer ? pause() : play());
  slider.oninput = draw;
  slider.max = last;
  slider.value = last;
  draw();
  return () => timer !== 0 || slider.valueAsNumber !== last;
}

// Swaps in each section that has changed, so that the rest keep their scroll
// positions and selections.
async function keepUpToDate(replayInUse) {
  const shown = new Map();
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1500));
    if (document.hidden) continue;
    const html = await fetch(location.pathname).then((r) => (r.ok ? r.text() : null)).catch(() => null);
    document.getElementById("offline").hidden = html !== null;
    if (html === null) continue;
    for (const fresh of new DOMParser().parseFromString(html, "text/html").querySelectorAll("main > *")) {
      const old = document.getElementById(fresh.id);
      if (fresh.innerHTML === (shown.get(fresh.id) ?? old.innerHTML) || (fresh.id === "replay" && replayInUse())) continue;
      shown.set(fresh.id, fresh.innerHTML);
      old.replaceWith(fresh);
      if (fresh.id === "replay") replayInUse = setUpReplay();
    }
  }
}

const replayInUse = setUpReplay();
if ("live" in document.body.dataset) keepUpToDate(replayInUse);
