// Works the editor's controls from inside the page, many in one call, and reads back what it shows.
(() => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const type = (field, value) => {
    if (field.disabled) return;
    field.focus();
    field.value = value;
    field.dispatchEvent(new Event("input"));
    field.blur();
  };
  const withField = (selector, field) => all(selector).find((each) => each.dataset.field === field);

  function goTo([set, animation, orientation], number) {
    const label = `${set} / ${animation}`;
    for (let top = 0; !all(".animation").some((row) => row.ariaLabel === label); top += 200) {
      one("#list").scrollTop = top;
      one("#list").dispatchEvent(new Event("scroll"));
    }
    all(".animation")
      .find((row) => row.ariaLabel === label)
      .click();
    all("#orientations button")
      .find((button) => button.textContent === orientation)
      .click();
    while (!one("#position").textContent.startsWith(`Frame ${number + 1} of`)) one("#forward").click();
  }

  function take(field) {
    const [kind, name = kind] = field.split(".");
    one("#mark-name").value = name;
    one(kind === "boxes" ? "#add-box" : "#add-point").click();
  }

  const actions = {
    goTo,
    take,
    click: (selector) => one(selector)?.click(),
    type: (selector, value) => type(one(selector), value),
    toggle(name) {
      const cell = withField(".current .cell", `events.${name}`);
      if (cell) return cell.click();
      one("#event-name").value = name;
      one("#new-event").requestSubmit();
    },
  };

  function shownFrame() {
    const marks = all("#marks button")
      .map((button) => [button.dataset.field, button.title.split(": ")[1]])
      .filter(([, text]) => text !== "none")
      .map(([field, text]) => [field, text.split(", ").map(Number)]);
    const events = all(".current .event[aria-pressed=true]").map((cell) => [cell.dataset.field, true]);
    return Object.fromEntries([...marks, ...events, ["duration", parseFloat(one(".current input").title)]]);
  }

  one(".surface").hidden = true; // drawing the stage after each step would take most of the time

  window.artist = {
    act: (steps) => steps.forEach(([name, ...parameters]) => actions[name](...parameters)),
    read: (keys) =>
      keys.map((key) => {
        goTo(key, 0);
        const count = Number(one("#position").textContent.match(/of (\d+)/)[1]);
        return Array.from({ length: count }, (_, number) => {
          if (number) one("#forward").click();
          return shownFrame();
        });
      }),
  };
})();
