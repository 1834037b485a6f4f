// The drawing game's turns and clock. Gradio provides `element` and `trigger`.
const find = (selector) => element.querySelector(selector);
const settings = JSON.parse(find(".game").dataset.settings);
const [start, skip] = [find("[data-game=start]"), find("[data-game=skip]")];
const MILLISECONDS_BETWEEN_LOOKS = 700; // a whole class shares one model
const MILLISECONDS_TO_ENJOY = 1500;
let deck = [];
let outcomes = [];
let turn = null; // { id, word, title, deadline }; outside a turn the pad is for practice
let lastLook = 0;

function look(_name, { picture, finished }) {
  if (!finished && performance.now() - lastLook < MILLISECONDS_BETWEEN_LOOKS) return;
  lastLook = performance.now();
  trigger("input", { picture, word: turn?.word ?? "", turn: turn?.id ?? "" });
}

((trigger) => {
  /* pad.js */
})(look);

function say(message, values) {
  find("[role=status]").textContent = settings[message].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function nextTurn() {
  if (outcomes.length === settings.rounds) {
    say("score", { won: outcomes.filter(Boolean).length, rounds: settings.rounds });
    start.hidden = false;
    return;
  }
  const [word, title] = deck.pop();
  turn = { id: `${performance.now()}`, word, title, deadline: null };
  say("draw", { word: title });
  skip.hidden = false;
  find("[data-action=clear]").click(); // sends the blank page, whose answer starts the clock
}

function endTurn(won) {
  const item = document.createElement("li");
  const picture = Object.assign(new Image(), { src: find("canvas").toDataURL(), alt: turn.title });
  item.append(picture, won ? "✓" : "✗");
  item.title = turn.title;
  find(".finished").append(item);
  outcomes.push(won);
  say(won ? "won" : "lost", { word: turn.title });
  turn = null;
  skip.hidden = true;
  find("[role=timer]").textContent = "";
  setTimeout(nextTurn, MILLISECONDS_TO_ENJOY);
}

start.onclick = () => {
  if (deck.length < settings.rounds) {
    deck = settings.words.map((word) => [Math.random(), word]).sort(([a], [b]) => a - b).map(([, word]) => word);
  }
  outcomes = [];
  find(".finished").replaceChildren();
  start.hidden = true;
  if (innerWidth <= 560) find(".game").scrollIntoView(); // a phone has the guesses below the pad
  nextTurn();
};
skip.onclick = () => endTurn(false);

const clock = setInterval(() => {
  if (!element.isConnected) return clearInterval(clock);
  if (!turn || !element.offsetParent) return;
  // An answer about an earlier drawing carries an earlier id.
  const answer = document.querySelector(`[data-turn="${turn.id}"]`);
  if (answer) turn.deadline ??= Date.now() + 1000 * settings.seconds;
  if (answer?.dataset.won === "1") return endTurn(true);
  if (!turn.deadline) return;
  const left = Math.ceil((turn.deadline - Date.now()) / 1000);
  if (left <= 0) return endTurn(false);
  find("[role=timer]").textContent = `⏱ ${left}`;
}, 100);
