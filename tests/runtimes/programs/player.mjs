// Answers the commands of playback.toml's fixed steps with the preview's player.
import { readFileSync } from "node:fs";

import { advance, newSprite } from "./sprite.js";

let sequences, sprite;
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [command, ...words] = line.split("\t");
  let answer = "";
  if (command === "load") {
    ({ sequences } = JSON.parse(readFileSync(words[0], "utf8")));
  } else if (command === "sprite") {
    const sequence = sequences.find(({ set, animation }) => set === words[0] && animation === words[1]);
    sprite = newSprite({ ...sequence, durations: sequence.frames.map((step) => step.duration) });
  } else if (command === "run") {
    for (let left = Number(words[1]); left > 0; left--) {
      advance(sprite, Number(words[0]), null, true);
      answer += sprite.number;
    }
  } else {
    throw new Error(command);
  }
  console.log(answer);
}
