// A demo in a frame that follows the page's theme and grows with its content.
export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector("iframe");
  const waiting = parentElement.querySelector("p");
  const [red, green, blue] = getComputedStyle(frame).color.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue > 384; // light text means a dark theme
  frame.title = data.title;
  waiting.textContent = data.waiting;
  frame.contentDocument?.body?.classList.toggle("dark", dark);
  if (frame.dataset.address === data.address) return; // reloading would wipe the student's work

  // A change of language or page loads the demo afresh: carry the task and the text across.
  const work = ((globalThis.aiLabWork ??= {})[data.address.split("?")[0]] ??= { chosen: [], typed: [] });
  const { chosen, typed } = work;
  function note({ currentTarget: page }) {
    work.chosen = [...page.querySelectorAll("input[type=radio]:checked")].map((radio) => radio.value);
    work.typed = [...page.querySelectorAll("textarea")].map((box) => box.value);
  }
  function restore(page) {
    for (const radio of page.querySelectorAll("input[type=radio]")) if (chosen.includes(radio.value)) radio.click();
    setTimeout(() => page.querySelectorAll("textarea").forEach((box, index) => {
      box.value = typed[index] ?? box.value;
      box.dispatchEvent(new Event("input"));
    }), 600); // the task lays out its boxes first
  }

  frame.dataset.address = data.address;
  frame.src = `${data.address}&__theme=${dark ? "dark" : "light"}`;
  frame.onload = () => {
    const page = frame.contentDocument;
    page.addEventListener("focusout", note);
    page.documentElement.classList.add("embedded");
    page.documentElement.style.cssText += "min-height: 0; overflow: hidden";
    page.body.style.flexGrow = 0;
    function fit() {
      if (!page.querySelector(".result")) return;
      if (typed.length && !page.restored) (page.restored = true), setTimeout(restore, 300, page);
      waiting.hidden = true;
      frame.style.height = `${Math.ceil(page.body.getBoundingClientRect().height) + 2}px`;
    }
    new frame.contentWindow.ResizeObserver(fit).observe(page.body);
    new MutationObserver(() => waiting.hidden || fit()).observe(page.body, { childList: true, subtree: true });
  };
}
