// Loads the match named in the address (`replay.html?match=17#40` is its step 40), and steps the
// game's viewer through it.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const tournament = JSON.parse(byId("tournament").textContent);

  function complain(text) {
    Object.assign(byId("problem"), { textContent: text, hidden: false });
  }

  // A page in a folder may not fetch its neighbours, but it may run them.
  function load(id) {
    return new Promise((resolve) => {
      gamehall.replay = (match) => match.id === id && resolve(match);
      const script = document.createElement("script");
      script.onload = script.onerror = () => resolve(null);
      script.src = `matches-${Math.floor(id / tournament.idsPerFile)}.js`;
      document.head.append(script);
    });
  }

  function unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(text).json();
  }

  function showSeats(seats, { html, who, number }) {
    const tag = ({ kind, rule }) => html("span.fault", kind, rule !== null && `, rule ${rule}`);
    const [faults, logs] = [[], []];
    seats.forEach(({ row, score, fault, log }, seat) => {
      const link = html("a", { href: tournament.entrants[row].page }, who(seat));
      const final = html("b", { title: "Final score" }, number(score, score % 1 ? 3 : 0));
      byId("seats").append(html("li", link, final, fault && tag(fault)));
      if (fault) {
        const told = fault.message
          ? html("pre", fault.message)
          : html("p.faint", tournament.withheld);
        faults.push(html("p", who(seat), " ", tag(fault)), told);
      }
      if (log) logs.push(html("p", who(seat)), html("pre", log));
    });
    for (const [title, parts] of [
      ["Faults", faults],
      ["Standard error", logs],
    ]) {
      if (parts.length) byId("aftermath").append(html("section", html("h2", title), parts));
    }
  }

  // The state of the replay: which step is shown, and whether it moves on by itself.
  function player(view, kit) {
    const last = view.steps - 1;
    const [scrubber, position] = [byId("scrubber"), byId("position")];
    const chart = view.chart && gamehall.chart(view.chart, kit, (step) => goTo(step));
    const tellPosition = (step) => `${kit.number(step)} / ${kit.number(last)}`;
    let [step, timer, addressTimer] = [0, null, null];

    function show(wanted) {
      step = Math.min(last, Math.max(0, wanted));
      const { caption, panels } = view.draw(step);
      byId("caption").replaceChildren(kit.html("span", caption));
      byId("stage").replaceChildren(...panels);
      [scrubber.value, position.value] = [step, tellPosition(step)];
      chart?.show(step);
      // Browsers limit how often a page may change its address.
      clearTimeout(addressTimer);
      addressTimer = setTimeout(() => history.replaceState(null, "", `#${step}`), 400);
    }

    function play(isOn = timer === null) {
      clearInterval(timer);
      if (isOn && step === last) show(0);
      const advance = () => (step + 1 < last ? show(step + 1) : goTo(last));
      timer = isOn ? setInterval(advance, 1000 / byId("speed").value) : null;
      byId("play").setAttribute("aria-pressed", isOn);
      byId("caption").setAttribute("aria-live", isOn ? "off" : "polite");
    }

    function goTo(wanted) {
      play(false);
      show(wanted);
    }

    function leap(direction) {
      const { leaps } = view;
      if (!leaps) return goTo(step + direction * Math.ceil(last / 20));
      if (direction > 0) return goTo(leaps.find((to) => to > step) ?? last);
      return goTo(leaps.findLast((to) => to < step) ?? 0);
    }

    scrubber.max = last;
    position.style.minWidth = `${tellPosition(last).length}ch`;
    if (chart) byId("chart").append(chart.element);
    return { goTo, play, leap, move: (by) => goTo(step + by), retime: () => play(timer !== null) };
  }

  function listen({ goTo, play, leap, move, retime }) {
    const [first, last] = [() => goTo(0), () => goTo(Infinity)];
    const buttons = { first, last, back: () => move(-1), next: () => move(1), play: () => play() };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
    byId("scrubber").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
    byId("speed").addEventListener("change", retime);

    document.addEventListener("keydown", (event) => {
      const { key, target } = event;
      const isTaken = target.matches("select") || (key === " " && target.matches("button"));
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      const go = event.shiftKey ? leap : move;
      const keys = {
        ArrowLeft: () => go(-1),
        ArrowRight: () => go(1),
        Home: first,
        End: last,
        " ": play,
      };
      if (!Object.hasOwn(keys, key)) return;
      event.preventDefault();
      keys[key]();
    });

    const followAddress = () => goTo(Number.parseInt(location.hash.slice(1)) || 0);
    addEventListener("hashchange", followAddress);
    followAddress();
  }

  async function open() {
    const id = Number(new URLSearchParams(location.search).get("match"));
    const match = Number.isSafeInteger(id) && id > 0 && (await load(id));
    if (!match) return complain("This report has no such replay. An entrant's page lists its own.");

    const names = match.seats.map(({ row }) => tournament.entrants[row].name);
    const kit = gamehall.kit(names);
    document.title = `Match ${id}: ${names.join(", ")}`;
    byId("title").replaceChildren(`Match ${id}`);
    showSeats(match.seats, kit);
    if (match.cut) complain("This match is too long to replay in full; these are its first steps.");

    const frames = await unpack(match.frames);
    const view = gamehall.viewer({ names, frames, settings: tournament.settings }, kit);
    document.head.append(kit.html("style", view.style));
    listen(player(view, kit));
    byId("player").hidden = false;
  }

  open().catch((error) => complain(`This replay cannot be shown: ${error.message}`));
})();
